package dev.clinker.record;

/** A job has passed one of the server's limits or its pipeline's own, which fails it under any error strategy. */
public final class LimitExceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * @param what what passed the limit, with the limit's value
     * @param setting the limit's name under {@code clinker.limits}, such as {@code record-size}
     */
    public LimitExceeded(String what, String setting) {
        this(what + "; the limit is the server's setting `clinker.limits." + setting + "`");
    }

    private LimitExceeded(String message) {
        super(message);
    }

    /** For a job whose pipeline asked for less memory than the server would have given it. */
    public static LimitExceeded ofOwnMemory(String what) {
        return new LimitExceeded(what + "; the limit is the pipeline's own `memory.limit`");
    }
}
