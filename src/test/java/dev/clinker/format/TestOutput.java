package dev.clinker.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Vector;
import dev.clinker.format.catalog.SinkFormat;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.Column;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;

/** An output's {@code config} in YAML with the columns that reach it, and what it writes. */
public final class TestOutput extends TestNode<TestOutput> {
    private final Schema columns;

    private TestOutput(String config, Schema columns) {
        super(config);
        this.columns = columns;
    }

    public static TestOutput of(String config, Schema columns) {
        return new TestOutput(config, columns);
    }

    public static TestOutput of(String config, Column... columns) {
        return of(config, Schema.of(columns));
    }

    /** All that came of writing one file. */
    public record Written(byte[] bytes, List<RecordFailure> failures, List<String> warnings) {
        public String text() {
            return new String(bytes, UTF_8);
        }
    }

    /** The plan of a config that has no mistake. */
    public WritePlan plan() {
        Optional<WritePlan> plan = planned();
        assertThat(errors()).isEmpty();
        return plan.orElseThrow();
    }

    public Written write(Row... rows) {
        return write(List.of(rows));
    }

    /** Writes row by row. If the format can also encode rows apart, checks that vectors give the same bytes. */
    public Written write(List<Row> rows) {
        WritePlan plan = plan();
        Written written = write(plan, rows, false);
        if (plan instanceof ParallelWritePlan) {
            assertThat(write(plan, rows, true).bytes()).isEqualTo(written.bytes());
        }
        return written;
    }

    /** Gives the writer vectors of so many rows, and other threads to work with. No row may fail. */
    public Written writeInBatches(List<Row> rows, int size) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> warnings = new ArrayList<>();
        try (Lent lent = lend(warnings)) {
            Resources own = lent.resources();
            FormatWriter writer = plan().open(new WriteContext(columns, out, true, new Resources(own.recordSize(),
                    own.expandedSize(), own.spill(), own.warnings(), own.checkpoint(), ForkJoinPool.commonPool())));
            for (int start = 0; start < rows.size(); start += size) {
                Batch batch = inVectors(rows.subList(start, Math.min(rows.size(), start + size)));
                for (int row = writer.write(batch, 0); row < batch.size(); row = writer.write(batch, row + 1)) {
                    writer.write(batch.row(row));
                }
            }
            writer.finish();
        } catch (IOException unexpected) {
            throw new UncheckedIOException(unexpected);
        }
        return new Written(out.toByteArray(), List.of(), warnings);
    }

    private Batch inVectors(List<Row> rows) {
        Vector[] vectors = new Vector[columns.size()];
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = Vector.of(columns.column(column).type().kind(), rows.size());
            for (int row = 0; row < rows.size(); row++) {
                vectors[column].set(row, rows.get(row).get(column));
            }
        }
        Carried[] carried = rows.stream().map(Row::carried).toArray(Carried[]::new);
        Origins origins = new Origins.Boxed(rows.stream().map(Row::origin).toArray(Origin[]::new));
        return Batch.of(rows.size(), vectors, CarriedColumns.of(carried, rows.size()), origins);
    }

    @Override
    TestOutput self() {
        return this;
    }

    @Override
    void check() {
        planned();
    }

    private Optional<WritePlan> planned() {
        OutputFacts facts = new OutputFacts(columns, true, false, name -> false, false, Map.of(), Set.of(), List.of());
        return compile(SinkFormat.KEYS,
                (fields, diagnostics) -> new SinkFormat(fields).plan(facts, this::upload, diagnostics));
    }

    private Written write(WritePlan plan, List<Row> rows, boolean encodeApart) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<RecordFailure> failures = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        try (Lent lent = lend(warnings)) {
            FormatWriter writer = plan.open(new WriteContext(columns, out, true, lent.resources()));
            for (Row row : rows) {
                try {
                    if (encodeApart) {
                        ByteBuilder encoded = new ByteBuilder();
                        Batch batch = inVectors(List.of(row));
                        ((ParallelWritePlan) plan).encoder(columns, lent.resources().warnings())
                                .encode(batch, 0, encoded);
                        ((ParallelWritePlan.Writer) writer).writeEncoded(encoded.array(), 0, encoded.length());
                    } else {
                        writer.write(row);
                    }
                } catch (RecordFailure failure) {
                    failures.add(failure);
                }
            }
            writer.finish();
        } catch (IOException unexpected) {
            throw new UncheckedIOException(unexpected);
        }
        return new Written(out.toByteArray(), failures, warnings);
    }
}
