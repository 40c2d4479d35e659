package dev.clinker.service.web;

import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Ends the process when the heap has run out anywhere but in a job, which fails by itself. The thread that met it may
 * be one that the server cannot do without, such as Tomcat's acceptor, and a new start loses no job.
 */
@Component
class OutOfHeap {
    /** As with the JVM's own {@code -XX:+ExitOnOutOfMemoryError}. */
    private static final int EXIT_STATUS = 3;
    private static final int MOST_CAUSES = 20;
    private static final byte[] LAST_WORDS = "The server has run out of memory, and exits; give it a larger heap.\n"
            .getBytes(StandardCharsets.US_ASCII);

    OutOfHeap() {
        // Links the classes that the check names, while there is memory to do so.
        exitIfCauseOf(new IllegalStateException());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exitIfCauseOf(failure);
            LoggerFactory.getLogger(OutOfHeap.class).error("{} has died", thread.getName(), Redacted.of(failure));
        });
    }

    /** Allocates nothing. */
    static void exitIfCauseOf(Throwable failure) {
        Runtime runtime = Runtime.getRuntime();
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
            if (cause instanceof OutOfMemoryError) {
                try {
                    System.err.write(LAST_WORDS, 0, LAST_WORDS.length);
                } finally {
                    runtime.halt(EXIT_STATUS);
                }
            }
            cause = cause.getCause();
        }
    }
}
