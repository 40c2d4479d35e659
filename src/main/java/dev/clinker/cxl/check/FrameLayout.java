package dev.clinker.cxl.check;

import java.util.List;
import java.util.Set;

/**
 * The storage that one checked text needs while it runs.
 *
 * @param vars the members of {@code $vars} that it reads, directly or through what was computed from them
 * @param derivedInputs the positions in the input row that it reads and that may be computed from those
 */
public record FrameLayout(int slots, List<JobValue> jobValues, List<ScopedVariable> pipelineVariables, Set<String> vars,
        Set<Integer> derivedInputs) {
    /** Of a text that reads only its own slots, as a module's function does. */
    public static final FrameLayout CLOSED = new FrameLayout(0, List.of(), List.of(), Set.of(), Set.of());

    /**
     * A slot that holds one value for the whole job.
     *
     * @param name of the variable, if it is one of {@code $vars}
     */
    public record JobValue(int slot, Fact fact, String name) {}

    /** What a job knows before its first record. */
    public enum Fact {
        VARIABLE,
        START_TIME,
        PIPELINE_NAME,
        JOB_ID
    }
}
