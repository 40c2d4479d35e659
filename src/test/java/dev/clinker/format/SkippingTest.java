package dev.clinker.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.SourceFile;
import dev.clinker.testing.BytesInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkippingTest {
    /** A chunk that is not yet counted is still held, and a file of any size may be skipped. */
    @Test
    void aSkippedChunkIsCountedAtOnce() throws IOException {
        TestSource source = TestSource.of("{type: csv, schema: [{name: a, type: int}, {name: b, type: string}]}");
        Input file = new BytesInput("upload", ("a,b\n" + "1,\"x\ny\"\n".repeat(30)).getBytes(UTF_8));
        List<Long> counts = new ArrayList<>();

        try (TestNode.Lent lent = source.lend(new ArrayList<>());
                ChunkedReader reader = (ChunkedReader) source.plan()
                        .open(new ReadContext(file, SourceFile.NONE, lent.resources()))) {
            while (reader.skipChunk(80)) {
                counts.add(reader.recordsCut());
            }
        }

        assertThat(counts).hasSizeGreaterThan(2).isSorted().doesNotHaveDuplicates().endsWith(30L);
    }
}
