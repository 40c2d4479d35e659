package dev.clinker.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A library that merely parses a file of messages, while the job also writes a line of JSON for each segment. */
abstract class SegmentParser implements Rival {

    /** Parses the file, and counts the segments that give a row. */
    abstract long parse(Path file) throws Exception;

    @Override
    public Trial prepare(Workload workload, Data data) throws Exception {
        Path input = data.input(workload.inputs().getFirst());
        return new Trial() {
            private long segments;

            @Override
            public void run() throws Exception {
                segments = parse(input);
            }

            @Override
            public void check(Path jobOutput) throws IOException {
                try (Stream<String> lines = Files.lines(jobOutput)) {
                    Rival.requireSame(lines.count() + " rows", segments + " rows");
                }
            }
        };
    }
}
