package dev.clinker.service.upload;

import dev.clinker.service.settings.Limits;
import dev.clinker.service.web.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpStatus;

/** Bounds what the requests that are under way hold together: their files' names in memory, and their bytes on disk. */
final class IncomingUploads {
    /** Some ten times what the longest names take. */
    private static final long HEAP_PER_FILE = 8 * 1024;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    private final Limits limits;
    private final long mostFiles;
    private final Map<String, Held> byOwner = new HashMap<>();
    private long allBytes;

    private record Held(long files, long bytes) {
        static final Held NOTHING = new Held(0, 0);
    }

    IncomingUploads(Limits limits) {
        this.limits = limits;
        // One request within the limits always fits, with its pipeline and variables.
        this.mostFiles = Math.max(limits.files() + 2L, Runtime.getRuntime().maxMemory() / HEAP_PER_FILE);
    }

    Tally open(String owner) {
        return new Tally(owner);
    }

    private synchronized void add(String owner, long files, long bytes) {
        Held before = byOwner.getOrDefault(owner, Held.NOTHING);
        Held after = new Held(before.files() + files, before.bytes() + bytes);
        if (after.files() > mostFiles) {
            throw new Problem(HttpStatus.TOO_MANY_REQUESTS, ("your open calls are sending %d files, which is all that"
                    + " the server's heap allows at once; wait for some to end").formatted(mostFiles))
                    .retryAfter(RETRY_DELAY);
        }
        if (after.bytes() > limits.ownerDisk().toBytes()) {
            throw Problem.overLimit(HttpStatus.INSUFFICIENT_STORAGE,
                    "your open calls are sending more than you may store", "owner-disk");
        }
        if (limits.incomingDisk() != null && allBytes + bytes > limits.incomingDisk().toBytes()) {
            throw Problem.overLimit(HttpStatus.INSUFFICIENT_STORAGE,
                    "the server is receiving all that it has room for; send this again later", "incoming-disk");
        }
        allBytes += bytes;
        byOwner.compute(owner, (same, old) -> after.equals(Held.NOTHING) ? null : after);
    }

    /** What one request holds. Counting more throws a {@link Problem} if that is too much. */
    final class Tally {
        private final String owner;
        private long files;
        private long bytes;

        private Tally(String owner) {
            this.owner = owner;
        }

        String owner() {
            return owner;
        }

        void countFile() {
            add(owner, 1, 0);
            files++;
        }

        void countBytes(int count) {
            add(owner, 0, count);
            bytes += count;
        }

        void release() {
            add(owner, -files, -bytes);
            files = 0;
            bytes = 0;
        }
    }
}
