package dev.clinker.engine.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * Whatever runs the tasks of one job, each as a {@link TaskRun}. It moves blocks of bytes and knows nothing of what is
 * in them, but that a block's first four bytes are the number of the partition that it goes to.
 *
 * <p>A partition has the blocks of one task after another, each task's in the order that it made them. A task may run
 * any number of times, but just one run of it counts. Belongs to the job's thread.
 */
public interface Cluster {
    /**
     * @param splitBytes of the input that one task reads
     * @param broadcastBytes the most of a combine's other inputs that every task gets whole
     * @param partitions of a shuffle
     */
    record Sizes(long splitBytes, long broadcastBytes, int partitions) {}

    /** One of those that an earlier stage has filled. */
    record Partition(int stage, int number) {
        Partition plus(int further) {
            return new Partition(stage, number + further);
        }
    }

    /** @param inputs each is the blocks of some partitions, one after another */
    record Task(byte[] work, List<List<Partition>> inputs) {}

    /**
     * @param broadcasts inputs that every task has, ahead of its own
     * @param partitions how many it fills. Each task sends its report, as one block, to one more after those.
     */
    record Stage(int number, byte[] shared, List<List<Partition>> broadcasts, List<Task> tasks, int partitions) {}

    /** Hears how a stage goes, on the job's thread. What it throws ends the stage. */
    interface Listener {
        /** Comes several times a second. */
        void waiting();

        /** It may come more than once for a task. */
        void finished(int task);

        /** Comes once for each task, in their order. */
        void reported(byte[] block) throws IOException;
    }

    /** Files that tasks write and the server reads. Any thread may use it. */
    interface PartStore {
        /** The part is there once the stream is closed. */
        OutputStream create(String name) throws IOException;

        InputStream open(String name) throws IOException;
    }

    Sizes sizes();

    PartStore parts();

    /** Returns once every task has reported. */
    void run(Stage stage, Listener listener) throws IOException;
}
