package dev.clinker.spark;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What the service asks for, as its {@code SparkDriver} writes it: an array is its length and then its items.
 *
 * @param serial counts the requests, and is named in each answer
 * @param number by which later stages of the job read its partitions
 * @param partitions how many it fills, before the one that takes the tasks' reports
 */
record Stage(int serial, int number, byte[] job, byte[] shared, List<List<Partition>> broadcasts, List<Task> tasks,
        int partitions) {

    record Partition(int stage, int number) implements Serializable {}

    record Task(byte[] work, List<List<Partition>> inputs) implements Serializable {}

    /** @throws java.io.EOFException once the service has no more */
    static Stage read(DataInputStream in) throws IOException {
        return new Stage(in.readInt(), in.readInt(), readBytes(in), readBytes(in), readInputs(in),
                readList(in, () -> new Task(readBytes(in), readInputs(in))), in.readInt());
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static List<List<Partition>> readInputs(DataInputStream in) throws IOException {
        return readList(in, () -> readList(in, () -> new Partition(in.readInt(), in.readInt())));
    }

    private static <T> List<T> readList(DataInputStream in, Reader<T> item) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(item.read());
        }
        return items;
    }

    @FunctionalInterface
    private interface Reader<T> {
        T read() throws IOException;
    }
}
