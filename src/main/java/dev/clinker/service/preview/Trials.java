package dev.clinker.service.preview;

import dev.clinker.engine.job.JobLimits;
import dev.clinker.record.LimitExceeded;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.Turns;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOFunction;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Runs what reads data within a request, previews and drafts alike, under {@code clinker.limits.preview}. */
@Component
public class Trials {
    private final Workspace workspace;
    private final JobLimits ofJob;
    private final JobLimits limits;
    private final Turns turns;

    Trials(Workspace workspace, Limits settings) {
        this.workspace = workspace;
        this.ofJob = settings.forEngine();
        this.limits = settings.forPreview();
        this.turns = new Turns(settings.preview().running(), settings.preview().time(),
                "the server is running all the previews and drafts that `clinker.limits.preview.running` allows;"
                        + " ask again shortly");
    }

    /** What each must keep within. */
    public JobLimits limits() {
        return limits;
    }

    /**
     * @param work is lent a directory for scratch files
     * @throws Problem if its turn is too long in coming, or it passes a limit
     */
    public <T> T run(String owner, IOFunction<Path, T> work) throws IOException {
        return turns.takeOrRefuse(owner, () -> {
            try (Workspace.Directory scratch = workspace.borrow()) {
                return work.apply(scratch.path());
            } catch (LimitExceeded limit) {
                throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, namingSettings(String.valueOf(limit.getMessage())));
            }
        });
    }

    /** The engine knows only a job's settings. This has its message name the one that was in force. */
    String namingSettings(String message) {
        String named = rename(message, limits.memory() < ofJob.memory(), "job-memory", "preview.memory");
        named = rename(named, limits.recordSize() < ofJob.recordSize(), "record-size", "preview.memory");
        named = rename(named, limits.disk() < ofJob.disk(), "job-disk", "preview.disk");
        return rename(named, !limits.time().equals(ofJob.time()), "job-time", "preview.time");
    }

    private static String rename(String message, boolean tighter, String ofJob, String ofPreview) {
        return tighter ? message.replace("`clinker.limits." + ofJob, "`clinker.limits." + ofPreview) : message;
    }
}
