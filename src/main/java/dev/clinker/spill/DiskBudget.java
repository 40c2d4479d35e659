package dev.clinker.spill;

import dev.clinker.record.LimitExceeded;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/** The disk that one job may fill with its outputs and scratch files together. Any thread may use it. */
public final class DiskBudget {
    private static final long BYTES_BETWEEN_LOOKS = 1 << 20;

    private final long limit;
    private final LongPredicate volumeHasRoom;
    private final AtomicLong used = new AtomicLong();
    private final AtomicLong untilNextLook = new AtomicLong();

    public DiskBudget(long limit) {
        this.limit = limit;
        this.volumeHasRoom = bytes -> true;
    }

    /** One that also leaves {@code minFree} bytes free on the volume of {@code directory}, whoever else fills it. */
    public DiskBudget(long limit, Path directory, long minFree) {
        this.limit = limit;
        this.volumeHasRoom = bytes -> minFree == 0 || directory.toFile().getUsableSpace() - bytes >= minFree;
    }

    /** Counts bytes about to be written, or throws {@link LimitExceeded} and counts none. */
    public void reserve(long bytes) {
        if (untilNextLook.addAndGet(-bytes) < 0) {
            if (!volumeHasRoom.test(bytes)) {
                throw new LimitExceeded("the server's disk has no room for the job's outputs and scratch files",
                        "min-free-disk");
            }
            untilNextLook.set(BYTES_BETWEEN_LOOKS);
        }
        if (used.addAndGet(bytes) > limit) {
            release(bytes);
            throw new LimitExceeded("the job's outputs and scratch files need more than " + limit + " bytes of disk",
                    "job-disk");
        }
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    public long used() {
        return used.get();
    }
}
