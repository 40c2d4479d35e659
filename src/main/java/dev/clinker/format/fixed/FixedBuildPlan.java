package dev.clinker.format.fixed;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.Resources;
import dev.clinker.format.convert.ColumnStyles;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.text.Framing;
import dev.clinker.format.text.Repertoire;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.Kind;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The plan of a fixed-width output that has {@code set}. A level is a type of record, and a path is ID.COLUMN. */
final class FixedBuildPlan implements BuildPlan {
    private static final int NOT_SET = -1;

    private final FixedOutput options;
    private final Map<String, LineType> types = new LinkedHashMap<>();
    private final List<List<Line>> before = new ArrayList<>();
    private final List<List<Line>> after = new ArrayList<>();
    private final int tagStart;
    private final int tagWidth;
    private final int length;
    private final boolean hasPacked;

    /**
     * @param fields from left to right, without any that lies in the tag
     * @param defaults for each of those
     * @param styles applies the columns' {@code format} and {@code scale} to the value of each
     */
    private record LineType(String tag, List<Field> fields, List<Value> defaults, List<UnaryOperator<Value>> styles) {}

    /**
     * One line of a block.
     *
     * @param sources for each field, the number of the level's item that sets it, or {@link #NOT_SET}
     */
    private record Line(LineType type, List<Integer> sources, List<OutputBlocks.Item> items, boolean isLevel) {

        boolean isWritten(Value[] values) {
            boolean onlyConstants = true;
            for (int source : sources) {
                if (source != NOT_SET && items.get(source).readsRows()) {
                    onlyConstants = false;
                    if (!OutputBlocks.isEmpty(values[source])) {
                        return true;
                    }
                }
            }
            return isLevel || onlyConstants;
        }
    }

    FixedBuildPlan(FixedOutput options, Records records, OutputBlocks blocks, Diagnostics diagnostics) {
        blocks.refuseEnvelope("fixed_width", diagnostics);
        this.options = options;
        FixedInput.TagPlace tag = FixedInput.tagPlace(records, diagnostics);
        this.tagStart = tag.start();
        this.tagWidth = tag.width();
        int errors = diagnostics.errorCount();
        boolean countsBytes = options.geometry().countsBytes(options.text().charset());
        List<RecordLayout> layouts = records.types().stream()
                .map(type -> RecordLayout.of(type.schema().columns(), countsBytes, diagnostics).forWriting(diagnostics))
                .toList();
        this.length = layouts.stream().mapToInt(RecordLayout::length).reduce(tagStart + tagWidth, Math::max);
        this.hasPacked = layouts.stream().anyMatch(RecordLayout::hasPacked);
        if (diagnostics.errorCount() > errors || !records.complete()) {
            return;
        }
        for (int i = 0; i < layouts.size(); i++) {
            addType(records.types().get(i), layouts.get(i), diagnostics);
        }
        for (OutputBlocks.Level level : blocks.levels()) {
            Map<String, Line> opening = new LinkedHashMap<>();
            if (!before.isEmpty()) {
                typeOf(level.name(), diagnostics)
                        .ifPresent(type -> opening.put(level.name().value(), newLine(type, level, true)));
            }
            before.add(lines(opening, level, IntStream.range(0, level.firstAfter()), diagnostics));
            after.add(lines(new LinkedHashMap<>(), level, IntStream.range(level.firstAfter(), level.items().size()),
                    diagnostics));
        }
    }

    @Override
    public String extension() {
        return hasPacked ? "dat" : "txt";
    }

    @Override
    public String mediaType() {
        return hasPacked ? "application/octet-stream" : options.text().mediaType("text/plain");
    }

    @Override
    public int linesOf(int level, Value[] values) {
        return (int) Stream.concat(before.get(level).stream(), after.get(level).stream())
                .filter(line -> line.isWritten(values))
                .count();
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        if (length > resources.recordSize()) {
            throw new LimitExceeded("the layout is longer than " + resources.recordSize() + " bytes", "record-size");
        }
        return new Writer(resources);
    }

    private PositionUnit counting() {
        return hasPacked ? PositionUnit.ENCODED_BYTES : options.geometry().counting(options.text().charset());
    }

    private void addType(RecordType type, RecordLayout layout, Diagnostics diagnostics) {
        List<Field> fields = new ArrayList<>();
        for (Field field : layout.fields()) {
            if (field.end() <= tagStart || field.start() >= tagStart + tagWidth) {
                fields.add(field);
            } else if (field.start() < tagStart || field.end() > tagStart + tagWidth) {
                diagnostics.error(Code.CONFLICT, field.column().span(),
                        "column `" + field.name() + "` lies partly in the tag, which is written for you");
            }
        }
        String tag = type.tag().value();
        if (tag.chars().anyMatch(character -> character < ' ' || character > '~')) {
            diagnostics.error(Code.INVALID_VALUE, type.tag().span(), "a `tag` that is written must be printable ASCII");
        }
        types.put(type.id().value(), new LineType(StringUtils.rightPad(tag, tagWidth), fields,
                fields.stream().map(field -> options.defaultOf(field, counting(), diagnostics)).toList(),
                fields.stream().map(field -> ColumnStyles.styleOf(field.column())).toList()));
    }

    private Optional<LineType> typeOf(Spanned<String> id, Diagnostics diagnostics) {
        if (!types.containsKey(id.value())) {
            diagnostics.error(Code.INVALID_NAME, id.span(), "the `schema` has no type of record `" + id.value() + "`")
                    .help("it has " + Suggestions.list(types.keySet()) + "; a path is `ID.COLUMN`")
                    .suggest(id.value(), types.keySet());
        }
        return Optional.ofNullable(types.get(id.value()));
    }

    private static Line newLine(LineType type, OutputBlocks.Level level, boolean isLevel) {
        List<Integer> sources = new ArrayList<>(Collections.nCopies(type.fields().size(), NOT_SET));
        return new Line(type, sources, level.items(), isLevel);
    }

    /** @param lines by the id of their type, those that the block has anyway */
    private List<Line> lines(Map<String, Line> lines, OutputBlocks.Level level, IntStream items,
            Diagnostics diagnostics) {
        items.forEach(index -> {
            Spanned<String> path = level.items().get(index).path();
            String id = types.keySet().stream().filter(known -> path.value().startsWith(known + "."))
                    .max(Comparator.comparingInt(String::length))
                    .orElse(StringUtils.substringBefore(path.value(), "."));
            typeOf(new Spanned<>(id, path.span()), diagnostics).ifPresent(type -> {
                List<String> known = type.fields().stream().map(field -> id + "." + field.name()).toList();
                int field = known.indexOf(path.value());
                if (field < 0) {
                    diagnostics.error(Code.UNKNOWN_COLUMN, path.span(),
                            "`" + path.value() + "` names no column of `" + id + "` that can be set")
                            .help("it has " + Suggestions.list(known))
                            .suggest(path.value(), known);
                } else {
                    lines.computeIfAbsent(id, unused -> newLine(type, level, false)).sources().set(field, index);
                }
            });
        });
        return List.copyOf(lines.values());
    }

    /** Cents that come from {@code amount * 100} still have the amount's places, which an int field cannot show. */
    private static Value wholeIfInt(Field field, Value value) {
        if (field.column().type().kind() != Kind.INT || field.isCoded()) {
            return value;
        }
        Value exact = value instanceof FloatValue binary ? binary.toDecimal() : value;
        if (!(exact instanceof DecimalValue decimal)) {
            return value;
        }
        BigDecimal number = decimal.toBigDecimal().stripTrailingZeros();
        if (number.scale() > 0) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, "`%s` has a fraction, but `%s` is an `int`; round it"
                    .formatted(number.toPlainString(), field.name()));
        }
        return StringValue.of(number.toPlainString());
    }

    private final class Writer implements MessageWriter {
        private final FieldText text;
        /** Null where the fields are encoded one by one, and so checked already. */
        private final @Nullable Repertoire repertoire;
        private final byte[] lineEnd;
        private ParallelWritePlan.@Nullable Writer file;
        private long linesOfMessage;
        private long linesOfFile;

        Writer(Resources resources) {
            this.text = new FieldText(counting(), options.text(), resources.warnings());
            this.repertoire = counting() == PositionUnit.ENCODED_BYTES
                    ? null
                    : new Repertoire(options.text().charset());
            this.lineEnd = text.encode(options.geometry().lineSeparator().text);
        }

        @Override
        public void begin(Start start, Value[] envelope, Origin origin) {
            linesOfMessage = 0;
        }

        @Override
        public void open(int level, Value[] values, ByteBuilder body) {
            write(before.get(level), values, body);
        }

        @Override
        public void close(int level, Value[] values, ByteBuilder body) {
            write(after.get(level), values, body);
        }

        @Override
        public void startFile(OutputStream out) throws IOException {
            file = (repertoire == null ? TextOutput.PLAIN : options.text()).openEncoded(out, Framing.NONE);
            linesOfFile = 0;
        }

        @Override
        public void commit(Body body) throws IOException {
            body.copyTo(Objects.requireNonNull(file)::writeEncoded);
            linesOfFile += linesOfMessage;
        }

        @Override
        public Optional<ControlNumbersUsed> endFile() throws IOException {
            ParallelWritePlan.Writer ending = Objects.requireNonNull(file);
            FillerLines fill = options.fill();
            for (; fill != null && linesOfFile % fill.multiple() != 0; linesOfFile++) {
                ByteBuilder line = new ByteBuilder();
                text.fill(line, (byte) fill.character(), length);
                ending.writeEncoded(line.append(lineEnd).array(), 0, line.length());
            }
            ending.finish();
            return Optional.empty();
        }

        private void write(List<Line> lines, Value[] values, ByteBuilder out) {
            for (Line line : lines) {
                if (line.isWritten(values)) {
                    writeLine(line, values, out);
                    linesOfMessage++;
                }
            }
        }

        private void writeLine(Line line, Value[] values, ByteBuilder out) {
            LineType type = line.type();
            int position = 0;
            for (int i = 0; i < type.fields().size(); i++) {
                Field field = type.fields().get(i);
                skip(position, field.start(), type, out);
                int source = line.sources().get(i);
                Value fallback = type.defaults().get(i);
                if (source != NOT_SET && !(values[source] instanceof NullValue)) {
                    writeValue(type, i, values[source], line.items().get(source), out);
                } else if (source == NOT_SET && fallback instanceof NullValue) {
                    text.pad(field, out);
                } else {
                    text.write(field, fallback, out);
                }
                position = field.end();
            }
            skip(position, length, type, out);
            out.append(lineEnd);
        }

        /** A value that does not fit fails the job: without its line, the totals would be wrong. */
        private void writeValue(LineType type, int field, Value value, OutputBlocks.Item item, ByteBuilder out) {
            int start = out.length();
            try {
                Field place = type.fields().get(field);
                text.write(place, wholeIfInt(place, type.styles().get(field).apply(value)), out);
            } catch (RecordFailure misfit) {
                throw new BadFile(item.unwritable(misfit.message()).message());
            }
            if (repertoire != null) {
                repertoire.check(item, out.array(), start, out.length());
            }
        }

        /** Writes spaces between two fields, and the tag if it lies there. */
        private void skip(int from, int to, LineType type, ByteBuilder out) {
            boolean holdsTag = from <= tagStart && tagStart < to;
            text.fill(out, (byte) ' ', (holdsTag ? tagStart : to) - from);
            if (holdsTag) {
                out.append(text.encode(type.tag()));
                text.fill(out, (byte) ' ', to - tagStart - tagWidth);
            }
        }
    }
}
