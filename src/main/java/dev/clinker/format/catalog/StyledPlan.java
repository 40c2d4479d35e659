package dev.clinker.format.catalog;

import dev.clinker.batch.Batch;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.SharedFile;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.WritePlan;
import dev.clinker.format.convert.ColumnStyles;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Document;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies an output's {@link ColumnStyles} on the way to any format's writer, which need not know of them. */
class StyledPlan implements WritePlan {
    private final WritePlan plan;
    final ColumnStyles styles;

    private StyledPlan(WritePlan plan, ColumnStyles styles) {
        this.plan = plan;
        this.styles = styles;
    }

    static WritePlan around(WritePlan plan, ColumnStyles styles) {
        if (styles.isEmpty()) {
            return plan;
        }
        return plan instanceof ParallelWritePlan parallel
                ? new Parallel(parallel, styles)
                : new StyledPlan(plan, styles);
    }

    @Override
    public String extension() {
        return plan.extension();
    }

    @Override
    public String mediaType() {
        return plan.mediaType();
    }

    @Override
    public boolean needsFixedColumns() {
        return plan.needsFixedColumns();
    }

    @Override
    public boolean storesTypes() {
        return plan.storesTypes();
    }

    @Override
    public Set<String> sectionsWritten() {
        return plan.sectionsWritten();
    }

    @Override
    public Optional<SharedFile> sharedFile() {
        return plan.sharedFile();
    }

    @Override
    public FormatWriter open(WriteContext context) throws IOException {
        return new StyledWriter(plan.open(styled(context)), new Styling(styles, context.columns()));
    }

    final WriteContext styled(WriteContext context) {
        return new WriteContext(styles.styled(context.columns()), context.out(), context.header(), context.resources());
    }

    private static final class Parallel extends StyledPlan implements ParallelWritePlan {
        private final ParallelWritePlan parallel;

        Parallel(ParallelWritePlan parallel, ColumnStyles styles) {
            super(parallel, styles);
            this.parallel = parallel;
        }

        @Override
        public Encoder encoder(Schema columns, Warnings warnings) {
            Encoder encoder = parallel.encoder(styles.styled(columns), warnings);
            Styling style = new Styling(styles, columns);
            return new Encoder() {
                @Override
                public void encode(Row row, ByteBuilder out) {
                    encoder.encode(style.apply(row), out);
                }

                @Override
                public void encode(Batch batch, int row, ByteBuilder out) {
                    Batch styled = style.apply(batch);
                    if (styled == null) {
                        encode(batch.row(row), out);
                    } else {
                        encoder.encode(styled, row, out);
                    }
                }
            };
        }

        @Override
        public Writer open(WriteContext context) throws IOException {
            return new StyledParallelWriter(parallel.open(styled(context)), new Styling(styles, context.columns()));
        }
    }

    /** Styles rows, and each batch once however many of its rows are asked for. Belongs to one thread. */
    private static final class Styling {
        private final ColumnStyles styles;
        private final Schema columns;
        private final UnaryOperator<Row> rows;
        private @Nullable Batch atHand;
        private @Nullable Batch styled;

        Styling(ColumnStyles styles, Schema columns) {
            this.styles = styles;
            this.columns = columns;
            this.rows = styles.forRowsOf(columns);
        }

        Row apply(Row row) {
            return rows.apply(row);
        }

        /** As {@link ColumnStyles#styled(Batch, Schema)}. */
        @SuppressWarnings("ReferenceEquality")
        @Nullable
        Batch apply(Batch batch) {
            if (batch != atHand) {
                atHand = batch;
                styled = styles.styled(batch, columns);
            }
            return styled;
        }
    }

    private static class StyledWriter implements FormatWriter {
        private final FormatWriter writer;
        private final Styling style;

        StyledWriter(FormatWriter writer, Styling style) {
            this.writer = writer;
            this.style = style;
        }

        @Override
        public void write(Row row) throws IOException {
            writer.write(style.apply(row));
        }

        @Override
        public int write(Batch batch, int from) throws IOException {
            Batch styled = style.apply(batch);
            return styled == null ? from : writer.write(styled, from);
        }

        @Override
        public void ensureFrame(Document frame) throws IOException {
            writer.ensureFrame(frame);
        }

        @Override
        public void finish() throws IOException {
            writer.finish();
        }
    }

    private static final class StyledParallelWriter extends StyledWriter implements ParallelWritePlan.Writer {
        private final ParallelWritePlan.Writer parallel;

        StyledParallelWriter(ParallelWritePlan.Writer parallel, Styling style) {
            super(parallel, style);
            this.parallel = parallel;
        }

        @Override
        public void writeEncoded(byte[] bytes, int start, int end) throws IOException {
            parallel.writeEncoded(bytes, start, end);
        }
    }
}
