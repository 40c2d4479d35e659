package dev.clinker.engine.flow;

import dev.clinker.engine.job.JobWarning;
import dev.clinker.format.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's warnings, bounded in number. Any thread may use it. */
public final class JobWarnings {
    static final int MAX_TRACES = 100;
    private static final int MAX_OTHERS = 1000;

    private final List<JobWarning> kept = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();
    private final Set<Cause> expected = ConcurrentHashMap.newKeySet();
    private final Set<Cause> absorbed = new HashSet<>();
    private long traces;
    private long others;

    /** What a file is warned of at most once. */
    public record Cause(String node, String file, String name) {}

    /** @param cause null for a trace */
    public record Note(JobWarning warning, @Nullable Cause cause) {}

    /**
     * What a task of a cluster reports: its traces, and its warnings about files. Those about a node's work as a whole
     * are the server's to give.
     */
    public record Summary(List<Note> notes, long traces, Set<Cause> expected) {}

    public synchronized void add(JobWarning warning) {
        if (++others <= MAX_OTHERS) {
            kept.add(warning);
        }
    }

    /** For CXL's {@code trace} and {@code debug()}. */
    public synchronized void addTrace(String node, String message) {
        if (++traces <= MAX_TRACES) {
            kept.add(new JobWarning("`" + node + "`: " + message, node, null));
            notes.add(new Note(kept.getLast(), null));
        }
    }

    public synchronized Summary summary() {
        return new Summary(List.copyOf(notes), traces, Set.copyOf(expected));
    }

    public synchronized void absorb(Summary task) {
        long room = MAX_TRACES - traces;
        for (Note note : task.notes()) {
            if (note.cause() == null && room-- > 0) {
                kept.add(note.warning());
            } else if (note.cause() != null && isNew(note.cause())) {
                add(note.warning());
            }
        }
        traces += task.traces();
        expected.addAll(task.expected());
    }

    /** In a task, after rows that another task answers for. */
    public synchronized void forgetTraces() {
        notes.clear();
        traces = 0;
    }

    private boolean isNew(Cause cause) {
        return absorbed.size() < MAX_OTHERS ? absorbed.add(cause) : !absorbed.contains(cause);
    }

    private synchronized void addOnce(JobWarning warning, Cause cause) {
        add(warning);
        if (others <= MAX_OTHERS) {
            notes.add(new Note(warning, cause));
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
                addOnce(warning(message.get()), new Cause(node, file, cause));
            }
        }

        @Override
        public void expect(String cause) {
            expected.add(new Cause(node, file, cause));
        }

        @Override
        public boolean isExpected(String cause) {
            return expected.contains(new Cause(node, file, cause));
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
