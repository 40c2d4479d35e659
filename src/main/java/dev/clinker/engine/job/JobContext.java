package dev.clinker.engine.job;

import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.ObjLongConsumer;

/**
 * The surroundings of one run.
 *
 * @param startedAt what CXL's {@code now} gives
 * @param scratch a directory of this run's own for spill files, which it leaves empty
 * @param rejects takes a line of JSON for each rejected record; flushed but not closed, also when the job fails
 * @param onFileRead is told, on the job's thread, the source and the records of each file that has been read to its end
 */
public record JobContext(
        String id,
        Instant startedAt,
        JobLimits limits,
        Path scratch,
        OutputTarget outputs,
        OutputStream rejects,
        ObjLongConsumer<String> onFileRead) {

    public JobContext(String id, Instant startedAt, JobLimits limits, Path scratch, OutputTarget outputs,
            OutputStream rejects) {
        this(id, startedAt, limits, scratch, outputs, rejects, (source, records) -> {});
    }
}
