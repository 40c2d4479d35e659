package dev.clinker.plan.graph;

/**
 * What the command line does about a file that is already at an output's path. A server's job has files of its own.
 *
 * @param suffixWidth the least number of digits of a suffix
 */
public record IfExists(Action action, int suffixWidth) {
    public static final IfExists OVERWRITE = new IfExists(Action.OVERWRITE, 0);

    public enum Action {
        OVERWRITE,
        ERROR,
        UNIQUE_SUFFIX
    }
}
