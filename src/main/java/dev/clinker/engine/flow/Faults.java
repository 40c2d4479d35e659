package dev.clinker.engine.flow;

import dev.clinker.engine.job.JobError;
import dev.clinker.record.LimitExceeded;
import dev.clinker.spill.SpillFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Says whose fault it is that a job ended: the user's, a limit's, the disk's or ours. */
public final class Faults {
    private static final System.Logger LOG = System.getLogger(Faults.class.getName());

    private Faults() {}

    public static JobError explain(Throwable fault) {
        return switch (fault) {
            case JobFailure failure -> failure.toError();
            case LimitExceeded limit -> JobError.of(JobError.LIMIT_EXCEEDED, String.valueOf(limit.getMessage()));
            case SpillFailure spill -> JobError.of(JobError.STORAGE_FAILURE, String.valueOf(spill.getMessage()));
            case UncheckedIOException wrapped -> explain(Objects.requireNonNull(wrapped.getCause()));
            // Commons IO's streams wrap whatever is thrown while they close.
            case IOException wrapped when wrapped.getCause() instanceof LimitExceeded limit -> explain(limit);
            case IOException storage -> ofStorage(storage);
            default -> ofOurOwn(ExceptionUtils.getRootCause(fault));
        };
    }

    private static JobError ofStorage(IOException fault) {
        log(fault);
        String reason = fault instanceof FileSystemException withPath ? withPath.getReason() : fault.getMessage();
        return JobError.of(JobError.STORAGE_FAILURE, "the server could not read or write the job's files"
                + (reason == null ? "" : ": " + reason));
    }

    private static JobError ofOurOwn(Throwable fault) {
        log(fault);
        if (fault instanceof OutOfMemoryError) {
            return JobError.of(JobError.LIMIT_EXCEEDED, "the server ran out of memory while it ran the job; "
                    + "it needs a larger heap, or a smaller `clinker.limits.job-memory`");
        }
        return JobError.of(JobError.INTERNAL_ERROR, "the job met a fault in this service (%s); the log has more"
                .formatted(fault.getClass().getSimpleName()));
    }

    /** Without the message, which may quote a record. */
    private static void log(Throwable fault) {
        String trace = Arrays.stream(fault.getStackTrace())
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining());
        LOG.log(Level.ERROR, "A job failed with " + fault.getClass().getName() + trace);
    }
}
