package dev.clinker.format;

/** A file cannot be read on, or written on. The job adds the node and the file's name. Never log the message. */
public final class BadFile extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long line;
    private boolean failsJob;
    private boolean liesInRow;

    /** @param line where the fault is, from 1; the message says it too */
    public BadFile(String message, long line) {
        super(message, null, false, false);
        this.line = line;
    }

    public BadFile(String message) {
        this(message, 0);
    }

    /** For a file that is sound, but breaks a rule of the pipeline: rejecting the file would not do. */
    public BadFile failingJob() {
        failsJob = true;
        return this;
    }

    public boolean failsJob() {
        return failsJob;
    }

    /** For a segment that cannot be written: the file would be sound without that row's whole message. */
    public BadFile inRow() {
        liesInRow = true;
        return this;
    }

    public boolean liesInRow() {
        return liesInRow;
    }

    public String message() {
        return String.valueOf(getMessage());
    }

    /** 0 if the fault lies on no one line. */
    public long line() {
        return line;
    }
}
