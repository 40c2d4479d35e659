package dev.clinker.plan.bind;

import java.util.List;

/** What came of binding a plan. */
public sealed interface BindResult permits BoundPlan, BindResult.Refused {

    /** No job can be made. */
    record Refused(List<Problem> problems) implements BindResult {
        public Refused {
            problems = List.copyOf(problems);
        }
    }

    /**
     * @param part the part of the request to send, mend or leave out
     * @param message what is wrong and what to do, naming that part
     */
    record Problem(String part, String message) {}
}
