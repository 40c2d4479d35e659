package dev.clinker.bench;

import java.nio.file.Path;

/** Another tool, doing a workload's work or a part of it. */
interface Rival {

    String name();

    /** Does what is not to be timed, such as loading the rows that a library will write. */
    Trial prepare(Workload workload, Data data) throws Exception;

    interface Trial {
        /** Does the work once. The caller times it. */
        void run() throws Exception;

        /** Throws unless the job's output agrees with what the last run found. */
        void check(Path jobOutput) throws Exception;
    }

    static void requireSame(String ours, String theirs) {
        if (!ours.equals(theirs)) {
            throw new IllegalStateException("the job gave %s, but its rival %s".formatted(ours, theirs));
        }
    }
}
