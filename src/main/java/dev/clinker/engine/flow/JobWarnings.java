package dev.clinker.engine.flow;

import dev.clinker.engine.job.JobWarning;
import dev.clinker.format.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** A job's warnings, bounded in number. Any thread may use it. */
public final class JobWarnings {
    static final int MAX_TRACES = 100;
    private static final int MAX_OTHERS = 1000;

    private final List<JobWarning> kept = new ArrayList<>();
    private long traces;
    private long others;

    public synchronized void add(JobWarning warning) {
        if (++others <= MAX_OTHERS) {
            kept.add(warning);
        }
    }

    /** For CXL's {@code trace} and {@code debug()}. */
    public synchronized void addTrace(String node, String message) {
        if (++traces <= MAX_TRACES) {
            kept.add(new JobWarning("`" + node + "`: " + message, node, null));
        }
    }

    /** For the reader or writer of one file. */
    public Warnings about(String node, String file) {
        return new OfFile(node, file);
    }

    public synchronized List<JobWarning> list() {
        List<JobWarning> all = new ArrayList<>(kept);
        if (traces > MAX_TRACES) {
            all.add(new JobWarning(traces - MAX_TRACES + " more `trace` and `debug` entries are left out", null, null));
        }
        if (others > MAX_OTHERS) {
            all.add(new JobWarning(others - MAX_OTHERS + " more warnings are left out", null, null));
        }
        return all;
    }

    /** @param position among the kept warnings, or -1 if there were too many */
    private record Counted(int position, long count) {}

    private final class OfFile implements Warnings {
        private final String node;
        private final String file;
        private final Set<String> causes = ConcurrentHashMap.newKeySet();
        private final Map<String, Counted> counts = new HashMap<>();

        OfFile(String node, String file) {
            this.node = node;
            this.file = file;
        }

        @Override
        public void once(String cause, Supplier<String> message) {
            if (!causes.contains(cause) && causes.size() < MAX_OTHERS && causes.add(cause)) {
                add(warning(message.get()));
            }
        }

        @Override
        public void count(String cause, long count, LongFunction<String> message) {
            synchronized (JobWarnings.this) {
                Counted before = counts.get(cause);
                if (before == null) {
                    counts.put(cause, new Counted(others < MAX_OTHERS ? kept.size() : -1, count));
                    add(warning(message.apply(count)));
                } else if (before.position() >= 0) {
                    long total = before.count() + count;
                    counts.put(cause, new Counted(before.position(), total));
                    kept.set(before.position(), warning(message.apply(total)));
                }
            }
        }

        private JobWarning warning(String message) {
            return new JobWarning("`" + file + "` at `" + node + "`: " + message, node, file);
        }
    }
}
