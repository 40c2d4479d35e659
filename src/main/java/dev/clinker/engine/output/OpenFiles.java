package dev.clinker.engine.output;

import dev.clinker.format.Compression;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.LimitExceeded;
import java.util.List;

/**
 * Bounds the buffers of a job's open files, which cannot go to disk. They lie beside its budget, in the half of the
 * heap that no budget has, so that a pipeline's own {@code memory.limit} never limits its outputs.
 */
public final class OpenFiles {
    /** Of a compressor, or of a writer that has state of its own. */
    private static final long BYTES_OF_A_LAYER = 512 * 1024;
    private static final int ALWAYS_ALLOWED = 16 << 20;

    private OpenFiles() {}

    /**
     * @param memory the most that the server gives a job
     * @throws LimitExceeded if that is too little for all the outputs to have a file open at once
     */
    public static void checkRoom(List<OutputNode> outputs, long memory) {
        long needed = outputs.stream().mapToLong(OpenFiles::bytesOf).sum();
        if (needed > Math.max(memory, ALWAYS_ALLOWED)) {
            throw new LimitExceeded("the %s outputs need %s bytes of memory for their open files, and the job has %s"
                    .formatted(outputs.size(), needed, memory), "job-memory");
        }
    }

    private static long bytesOf(OutputNode output) {
        boolean compressed = Compression.forPath(output.path().text()) != Compression.NONE;
        boolean stateful = !(output.writePlan() instanceof ParallelWritePlan);
        return PendingDownload.BUFFER_BYTES + (compressed ? BYTES_OF_A_LAYER : 0) + (stateful ? BYTES_OF_A_LAYER : 0);
    }
}
