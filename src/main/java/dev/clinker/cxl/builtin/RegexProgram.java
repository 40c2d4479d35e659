package dev.clinker.cxl.builtin;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.safere.Pattern;

/**
 * A pattern compiled by SafeRE, kept within bounded memory.
 *
 * <p>SafeRE is fast because each thread caches, for each pattern, up to 10,000 states of a DFA. A hostile pattern makes
 * that hundreds of megabytes, and our threads outlive the jobs. So a search that could add too much runs without the
 * DFA, and a thread empties its caches from time to time. The library offers neither in public, hence the reflection.
 */
final class RegexProgram {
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
