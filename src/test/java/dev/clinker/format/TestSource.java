package dev.clinker.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.catalog.SourceFormat;
import dev.clinker.record.Chunk;
import dev.clinker.record.DatePattern;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import dev.clinker.testing.BytesInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A source's {@code config} in YAML, and what it reads from bytes. */
public final class TestSource extends TestNode<TestSource> {
    private List<DatePattern> dateFormats = List.of();

    private TestSource(String config) {
        super(config);
    }

    public static TestSource of(String config) {
        return new TestSource(config);
    }

    public TestSource dateFormats(String... patterns) {
        dateFormats = Stream.of(patterns).map(DatePattern::of).toList();
        return this;
    }

    public SourceFormat.Planned planned() {
        return compile(SourceFormat.KEYS,
                (fields, diagnostics) -> new SourceFormat(fields).plan(dateFormats, this::upload, diagnostics));
    }

    /** The plan of a config that has no mistake. */
    public ReadPlan plan() {
        SourceFormat.Planned planned = planned();
        assertThat(errors()).isEmpty();
        return planned.readPlan().orElseThrow();
    }

    public Reading read(String text) {
        return read(text.getBytes(UTF_8));
    }

    /** Reads row by row. */
    public Reading read(byte[] bytes) {
        return readInChunks(bytes, 0);
    }

    /** Reads in chunks of about {@code targetBytes}, or row by row if that is 0 or the reader has none. */
    public Reading readInChunks(byte[] bytes, int targetBytes) {
        ReadPlan plan = plan();
        Reading reading = new Reading(plan.schema());
        SourceFile file = new SourceFile(0, "source", "upload", 0);
        try (Lent lent = lend(reading.warnings());
                FormatReader reader = plan
                        .open(new ReadContext(new BytesInput("upload", bytes), file, lent.resources()))) {
            if (targetBytes > 0 && reader instanceof ChunkedReader chunked) {
                drainChunks(chunked, targetBytes, reading);
            } else {
                drain(reader, reading);
            }
            reader.finish();
        } catch (BadFile | LimitExceeded fatal) {
            reading.fail(fatal);
        } catch (IOException unexpected) {
            throw new UncheckedIOException(unexpected);
        }
        return reading;
    }

    @Override
    TestSource self() {
        return this;
    }

    @Override
    void check() {
        planned();
    }

    /** Cuts every chunk before it parses any, as a slow worker would see them. */
    private static void drainChunks(ChunkedReader reader, int targetBytes, Reading reading) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        RuntimeException fault = null;
        try {
            for (Chunk chunk = reader.nextChunk(targetBytes); chunk != null; chunk = reader.nextChunk(targetBytes)) {
                chunks.add(chunk);
            }
        } catch (BadFile | LimitExceeded fatal) {
            fault = fatal;
        }
        for (Chunk chunk : chunks) {
            drain(chunk.rows(), reading);
        }
        if (fault != null) {
            throw fault;
        }
    }

    private static void drain(RowCursor cursor, Reading reading) throws IOException {
        while (true) {
            try {
                Row row = cursor.next();
                if (row == null) {
                    return;
                }
                reading.add(row);
            } catch (RecordFailure failure) {
                reading.add(failure);
            }
        }
    }
}
