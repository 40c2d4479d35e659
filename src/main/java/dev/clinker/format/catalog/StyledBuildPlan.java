package dev.clinker.format.catalog;

import dev.clinker.format.BuildPlan;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.convert.ColumnStyles;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Applies an output's {@link ColumnStyles}, by path, on the way to any format's {@link MessageWriter}. */
record StyledBuildPlan(BuildPlan plan, List<UnaryOperator<Row>> stylesByLevel) implements BuildPlan {

    static BuildPlan around(BuildPlan plan, ColumnStyles styles, OutputBlocks blocks) {
        return styles.isEmpty()
                ? plan
                : new StyledBuildPlan(plan,
                        blocks.levels().stream().map(level -> styles.forRowsOf(paths(level.items()))).toList());
    }

    static Schema paths(List<OutputBlocks.Item> items) {
        return new Schema(items.stream().map(item -> Column.of(item.path().value(), item.type())).toList());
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
    public Set<String> sectionsWritten() {
        return plan.sectionsWritten();
    }

    @Override
    public MessageWriter.Start envelopeOf(int item) {
        return plan.envelopeOf(item);
    }

    @Override
    public boolean isHierarchical(int level) {
        return plan.isHierarchical(level);
    }

    @Override
    public boolean keepsLevelsTogether() {
        return plan.keepsLevelsTogether();
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        return new Styling(plan.writer(resources, jobStart));
    }

    private final class Styling implements MessageWriter {
        private final MessageWriter writer;
        private final Value[][] styled = new Value[stylesByLevel.size()][];

        Styling(MessageWriter writer) {
            this.writer = writer;
        }

        @Override
        public void begin(Start start, Value[] envelope, Origin origin) {
            writer.begin(start, envelope, origin);
        }

        @Override
        public void open(int level, Value[] values, ByteBuilder body) {
            styled[level] = stylesByLevel.get(level).apply(Row.of(values)).values();
            writer.open(level, styled[level], body);
        }

        @Override
        public void close(int level, Value[] values, ByteBuilder body) {
            writer.close(level, styled[level], body);
        }

        @Override
        public void startFile(OutputStream out) throws IOException {
            writer.startFile(out);
        }

        @Override
        public void commit(Body body) throws IOException {
            writer.commit(body);
        }

        @Override
        public Optional<ControlNumbersUsed> endFile() throws IOException {
            return writer.endFile();
        }
    }
}
