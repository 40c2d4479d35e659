package dev.clinker.service.job.store;

import dev.clinker.engine.job.OutputFile;
import dev.clinker.format.ControlNumbersUsed;
import org.jspecify.annotations.Nullable;

/**
 * A whole output file.
 *
 * @param stored its generated name in the results' folder
 */
public record StoredOutput(OutputFile file, long records, long bytes, String sha256, String stored,
        @Nullable ControlNumbersUsed control) {}
