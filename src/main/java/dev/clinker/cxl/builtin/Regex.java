package dev.clinker.cxl.builtin;

import com.sun.management.ThreadMXBean;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;
import org.safere.Pattern;
import org.safere.PatternAnalysis;
import org.safere.Utf8Input;
import org.safere.Utf8Matcher;

/** A user's regular expression in RE2's syntax, found safe to compile. It matches UTF-8, in linear time. */
public final class Regex implements Parameter.Costly {
    private static final int MAX_SOURCE_BYTES = 16 << 10;
    private static final int INSTRUCTIONS_PER_STEP = 32;
    private static final int STEPS_PER_COST = 4;
    private static final int GROUPS_COPIED_PER_INSTRUCTION = 16;
    /** Reading a text again is charged at this fraction of the worst case, which is seldom met. */
    private static final int REREADS_PER_READ = 16;

    private static final int LONGEST_WITH_FIXED_GROUP = 200;

    private final String source;
    private final int size;
    private final long compileSteps;
    private final boolean mayReread;
    /** At worst, each byte read runs every instruction, and each of those copies the groups. */
    private final long instructionsPerByte;
    private final RegexProgram program;
    private final @Nullable FixedGroup fixedGroup;

    /**
     * The only group of a pattern that has just literal text around it, as in {@code row (\d+)}. It lies at fixed
     * distances from the ends of a match, and a DFA finds those several times as fast as anything that tracks groups.
     *
     * @param ungrouped the same pattern, catching nothing
     */
    private record FixedGroup(RegexProgram ungrouped, int bytesBefore, int bytesAfter) {
        private static final String LITERALS = "((?:[\\w ,:;@#%&=/<>!~\"'-]|\\\\[-.+*?^$|/\\[\\]{}\\\\])*+)";
        private static final java.util.regex.Pattern SHAPE = java.util.regex.Pattern
                .compile("\\^?" + LITERALS + "\\((?!\\?)[^()]*+\\)" + LITERALS + "\\$?");

        static @Nullable FixedGroup of(String source) {
            java.util.regex.Matcher parts = SHAPE.matcher(source);
            if (source.length() > LONGEST_WITH_FIXED_GROUP || !parts.matches()) {
                return null;
            }
            Re2Syntax syntax = Re2Syntax.read(source.replace("(", "(?:"));
            return new FixedGroup(new RegexProgram(syntax.translation(), syntax.bytesOfAState()),
                    bytesOf(parts.group(1)), bytesOf(parts.group(2)));
        }

        private static int bytesOf(String literals) {
            return literals.replaceAll("\\\\(.)", "$1").length();
        }
    }

    private Regex(String source, Re2Syntax syntax) {
        this.fixedGroup = FixedGroup.of(source);
        this.source = source;
        this.program = new RegexProgram(syntax.translation(), syntax.bytesOfAState());
        PatternAnalysis analysis = program.forSearchOf(0).analysis();
        this.size = analysis.programSize();
        this.compileSteps = syntax.cost() * STEPS_PER_COST;
        this.mayReread = syntax.mayReread();
        this.instructionsPerByte = size * (1L + analysis.captureCount() / GROUPS_COPIED_PER_INSTRUCTION);
    }

    /** @throws RecordFailure if it is malformed or too costly to compile */
    public static Regex compile(StringValue text) {
        if (text.byteLength() > MAX_SOURCE_BYTES) {
            throw invalid(text, "it is longer than 16 KiB");
        }
        String source = text.toString();
        Re2Syntax syntax = Re2Syntax.read(source);
        String fault = syntax.fault();
        if (fault != null) {
            throw invalid(text, fault);
        }
        try {
            return new Regex(source, syntax);
        } catch (PatternSyntaxException e) {
            throw invalid(text, e.getDescription());
        }
    }

    /** What compiling would take, in the units of a {@link dev.clinker.diagnostic.Diagnostics.PatternBudget}. */
    public static long cost(String source) {
        return Re2Syntax.read(source).cost();
    }

    @Override
    public long steps() {
        return compileSteps;
    }

    /** In instructions, each of which may have to run for each character of a text. */
    public int size() {
        return size;
    }

    /** For a pattern outside CXL, whose caller bounds the matching. */
    public boolean isFoundIn(String text) {
        return isFoundIn(StringValue.of(text));
    }

    /** As it was written. */
    @Override
    public String toString() {
        return source;
    }

    boolean isFoundIn(WorkMeter work, StringValue text) {
        chargeForSearch(work, text);
        return isFoundIn(text);
    }

    /** What a group catches in the first match; null if nothing matches, or it catches nothing. */
    @Nullable
    StringValue capture(WorkMeter work, StringValue text, long group) {
        if (fixedGroup == null || group != 1) {
            Utf8Matcher matcher = matcher(work, text);
            return matcher.find() ? group(text, matcher, group) : null;
        }
        chargeForSearch(work, text);
        Utf8Matcher whole = fixedGroup.ungrouped().forSearchOf(text.byteLength()).matcher(input(text));
        return whole.find()
                ? between(text, whole.start() + fixedGroup.bytesBefore(), whole.end() - fixedGroup.bytesAfter())
                : null;
    }

    static @Nullable StringValue group(StringValue text, Utf8Matcher matcher, long number) {
        boolean caught = number <= matcher.groupCount() && matcher.start((int) number) >= 0;
        return caught ? between(text, matcher.start((int) number), matcher.end((int) number)) : null;
    }

    static StringValue between(StringValue text, int start, int end) {
        return Utf8Strings.part(text, text.start() + start, text.start() + end);
    }

    /** Its positions count bytes from the start of the text. One pass over the text is paid for. */
    Utf8Matcher matcher(WorkMeter work, StringValue text) {
        chargeForSearch(work, text);
        return program.forSearchOf(text.byteLength()).matcher(input(text));
    }

    /** Before a matcher looks for a further match among so many bytes. */
    void chargeForNext(WorkMeter work, int bytesLeft) {
        long reread = mayReread ? bytesLeft / REREADS_PER_READ : 0;
        work.charge(1 + (1 + reread) * instructionsPerByte / INSTRUCTIONS_PER_STEP);
    }

    /** A search cannot be interrupted, so its worst case is charged beforehand. */
    private void chargeForSearch(WorkMeter work, StringValue text) {
        work.charge(text.byteLength() * instructionsPerByte / INSTRUCTIONS_PER_STEP);
    }

    private boolean isFoundIn(StringValue text) {
        return program.forSearchOf(text.byteLength()).find(input(text));
    }

    private static Utf8Input input(StringValue text) {
        return Utf8Input.trusted(text.bytes(), text.start(), text.byteLength());
    }

    private static RecordFailure invalid(StringValue text, String why) {
        return new RecordFailure("cannot use the regex " + ValueText.quote(text) + ": " + why).withValue(text);
    }

    /**
     * A pattern compiled by SafeRE, kept within bounded memory.
     *
     * <p>SafeRE is fast because each thread caches, for each pattern, up to 10,000 states of a DFA. A hostile pattern
     * makes that hundreds of megabytes, and our threads outlive the jobs. So a search that could add too much runs
     * without the DFA, and a thread empties its caches from time to time. The library offers neither in public, hence
     * the reflection.
     */
    static final class RegexProgram {
        private static final int MAX_STATES = 10_000;
        private static final long MAX_BYTES_OF_A_SEARCH = 8 << 20;
        private static final ThreadLocal<Caches> CACHES = ThreadLocal.withInitial(Caches::new);

        private final String translation;
        private final long bytesOfAState;
        /** Soft, since a dozen characters can compile to a thousand instructions, and a plan may hold many of them. */
        private volatile SoftReference<Compiled> withDfa = new SoftReference<>(null);
        private volatile SoftReference<Compiled> withoutDfa = new SoftReference<>(null);

        /** @param cache where the pattern keeps what each thread has worked out */
        private record Compiled(Pattern pattern, ThreadLocal<?> cache) {}

        /** @param bytesOfAState the most that one state of its DFA takes */
        RegexProgram(String translation, long bytesOfAState) {
            this.translation = translation;
            this.bytesOfAState = bytesOfAState;
        }

        /** For this thread to search a text of so many bytes, each of which may add a state. */
        Pattern forSearchOf(int textBytes) {
            long growth = Math.min(textBytes + 1L, MAX_STATES) * bytesOfAState;
            boolean usesDfa = growth <= MAX_BYTES_OF_A_SEARCH;
            Compiled compiled = (usesDfa ? withDfa : withoutDfa).get();
            if (compiled == null) {
                compiled = compile(usesDfa);
                if (usesDfa) {
                    withDfa = new SoftReference<>(compiled);
                } else {
                    withoutDfa = new SoftReference<>(compiled);
                }
            }
            CACHES.get().use(compiled.cache(), growth);
            return compiled.pattern();
        }

        private Compiled compile(boolean usesDfa) {
            try {
                Pattern pattern = usesDfa ? Pattern.compile(translation, Re2Syntax.FLAGS) : compileWithoutDfa();
                return new Compiled(pattern, (ThreadLocal<?>) FieldUtils.readField(pattern, "threadCache", true));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("this version of SafeRE manages its DFA differently", e);
            }
        }

        private Pattern compileWithoutDfa() throws ReflectiveOperationException {
            Class<?> options = Class.forName("org.safere.EnginePathOptions");
            Method builder = options.getDeclaredMethod("builder");
            Method compile = Pattern.class.getDeclaredMethod("compile", String.class, int.class, options);
            builder.setAccessible(true);
            compile.setAccessible(true);
            Object chosen = builder.invoke(null);
            FieldUtils.writeField(chosen, "dfa", false, true);
            FieldUtils.writeField(chosen, "reverseDfa", false, true);
            return (Pattern) compile.invoke(null, translation, Re2Syntax.FLAGS,
                    MethodUtils.invokeMethod(chosen, true, "build"));
        }

        /** The caches that one thread has filled. They cannot hold more than it has allocated since they were empty. */
        private static final class Caches {
            private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            private static final long MAX_BYTES = 8 << 20;
            private static final long BYTES_BETWEEN_CHECKS = 2 << 20;
            private static final long BYTES_OF_AN_EMPTY_CACHE = 64 << 10;

            private final Set<ThreadLocal<?>> used = Collections.newSetFromMap(new IdentityHashMap<>());
            private long allocatedWhenEmpty = THREADS.getCurrentThreadAllocatedBytes();
            private long mayHaveGrown;

            /** Before a search that may add so many bytes. */
            void use(ThreadLocal<?> cache, long growth) {
                if (mayHaveGrown > BYTES_BETWEEN_CHECKS) {
                    mayHaveGrown = 0;
                    emptyIfLarge();
                }
                mayHaveGrown += growth + (used.add(cache) ? BYTES_OF_AN_EMPTY_CACHE : 0);
            }

            private void emptyIfLarge() {
                // It is negative where the JVM does not count, as on a virtual thread.
                long allocated = THREADS.getCurrentThreadAllocatedBytes();
                if (allocated < 0 || allocated - allocatedWhenEmpty > MAX_BYTES) {
                    used.forEach(ThreadLocal::remove);
                    used.clear();
                    allocatedWhenEmpty = allocated;
                }
            }
        }
    }
}
