package dev.clinker.cli;

import dev.clinker.engine.job.JobError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Ends a command with a message and one of the exit statuses. */
final class Exit extends RuntimeException {
    static final int SUCCESS = 0;
    /** A refused pipeline, or wrong usage. */
    static final int REFUSED = 1;
    static final int REJECTS = 2;
    static final int FAILED = 3;
    static final int STORAGE_FAILURE = 4;

    static final String STATUSES = "%nExit status: 0 success; 1 a refused pipeline or wrong usage; 2 success with"
            + " rejects; 3 a failed job; 4 a file could not be read or written.";

    private static final long serialVersionUID = 1;

    private final int status;

    Exit(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Exit refused(String message) {
        return new Exit(REFUSED, message);
    }

    static Exit of(JobError error) {
        return new Exit(error.code().equals(JobError.STORAGE_FAILURE) ? STORAGE_FAILURE : FAILED, error.message());
    }

    static Exit storageFailure(IOException failure) {
        // The JDK says it of these by their types alone.
        String cause = switch (failure) {
            case AccessDeniedException denied -> ": permission denied";
            case NoSuchFileException absent -> ": no such file";
            case FileAlreadyExistsException present -> ": it exists already";
            default -> "";
        };
        return new Exit(STORAGE_FAILURE, "cannot read or write a file: " + failure.getMessage() + cause);
    }

    int status() {
        return status;
    }
}
