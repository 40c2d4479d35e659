package dev.clinker.service.preview;

import dev.clinker.draft.PipelineDrafter;
import dev.clinker.engine.flow.Control;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes a draft within a job's limits, for a request or the command line. */
public final class BoundedDraft {

    private BoundedDraft() {}

    /** @throws BadFile if the file is defective */
    public static String of(Input file, @Nullable Charset encoding, PipelineCompiler compiler, JobLimits limits,
            Path scratch) throws IOException {
        Runnable checkpoint = new Control(limits.time())::checkpoint;
        try (SpillSpace spill = new SpillSpace(scratch.resolve("spill"), new MemoryBudget(limits.memory()),
                new DiskBudget(limits.disk(), scratch, limits.minFreeDisk()), checkpoint)) {
            return new PipelineDrafter(compiler).draft(file, encoding,
                    new Resources(limits.recordSize(), limits.expandedSize(), spill, Warnings.NONE, checkpoint),
                    limits.files());
        }
    }
}
