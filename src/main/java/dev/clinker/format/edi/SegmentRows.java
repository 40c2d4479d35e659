package dev.clinker.format.edi;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.format.Carrying;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Undeclared;
import dev.clinker.format.edi.MessageReadPlan.RowModel;
import dev.clinker.format.edi.RecordExtractor.RawRecord;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema;
import dev.clinker.format.schema.OnUnmapped;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Carried;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row for each segment, whose columns are named after its positions. */
final class SegmentRows implements RowModel {
    /** About what a raw record takes beyond its segment's bytes. */
    private static final int DRAFT_BYTES = 80;

    private final SegmentLayout layout;
    private final SourceColumns columns;
    private final ColumnReader[] readers;

    /** For each column, the index of its field. */
    private final int[] sources;
    private final Set<Integer> declared;

    /** The undeclared fields of a segment that is no longer than the width. */
    private final Rest usualRest;
    private final int usualLength;

    SegmentRows(MessageDialect dialect, SourceDeclaration source, Diagnostics diagnostics) {
        layout = dialect.layout();
        List<DeclaredColumn> listed = source.schema().form() instanceof DeclaredSchema.Generated
                ? generated(source.schema().span())
                : source.schema().columns();
        listed.forEach(column -> check(column, dialect.name(), diagnostics));
        columns = ColumnReader.compile(listed, source, dialect.spellings(), diagnostics);
        readers = ColumnReader.of(columns);
        sources = listed.stream().mapToInt(column -> layout.indexOf(column.field())).toArray();
        declared = IntStream.of(sources).boxed().collect(Collectors.toUnmodifiableSet());
        usualLength = layout.names().size();
        usualRest = rest(usualLength);
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public Carrying carrying() {
        return columns.undeclared().carrying(layout.isFixed() ? Carrying.FROM_HEADER : Carrying.LATE);
    }

    @Override
    public RecordExtractor extractor(MessageSource messages, ReadContext context) {
        return new Cutting(messages, context.file());
    }

    private List<DeclaredColumn> generated(Span span) {
        return layout.names().stream().map(name -> DeclaredColumn.of(name, Type.STRING, span)).toList();
    }

    private void check(DeclaredColumn column, String format, Diagnostics diagnostics) {
        if (column.path() != null) {
            diagnostics.error(Code.CONFLICT, column.path().span(), "column `" + column.name()
                    + "` has a `path`, which needs the option `record`")
                    .help("say what a row is, as with `options: {record: message}`");
        } else if (layout.indexOf(column.field()) < 0) {
            Span span = column.sourceName() == null ? column.span() : column.sourceName().span();
            diagnostics.error(Code.UNKNOWN_COLUMN, span, "a segment of `" + format + "` has no field `"
                    + column.field() + "`")
                    .help("it has " + layout.describe() + "; for names of your own, use `record` and `path`");
        } else if (column.multiple()) {
            diagnostics.error(Code.CONFLICT, column.span(), "column `" + column.name()
                    + "` is `multiple`, which needs the option `record` and a `path`");
        }
    }

    private Row toRow(Message message, Segment segment, Origin origin) {
        Value[] fields = layout.blank();
        try {
            fields = layout.read(message, segment, fields);
            Carried carried = carried(fields, segment.line());
            Value[] values = new Value[readers.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = readers[i].read(field(fields, i), segment.syntax(), message);
            }
            return new Row(values, carried, origin);
        } catch (RecordFailure failure) {
            Value[] read = fields;
            throw Failures.inRecord(failure, origin, asRead(read))
                    .converting(readers.length,
                            column -> readers[column].read(field(read, column), segment.syntax(), message));
        }
    }

    private Value field(Value[] fields, int column) {
        return sources[column] < fields.length ? fields[sources[column]] : Value.NULL;
    }

    private Carried carried(Value[] fields, long line) {
        Undeclared undeclared = columns.undeclared();
        if (undeclared.mode() == OnUnmapped.DROP) {
            return Carried.NONE;
        }
        Rest rest = fields.length == usualLength ? usualRest : rest(fields.length);
        for (int index : rest.forbidden) {
            if (!(fields[index] instanceof NullValue)) {
                undeclared.carries(layout.name(index), line);
            }
        }
        if (rest.carried.length == 0) {
            return Carried.NONE;
        }
        Value[] values = new Value[rest.carried.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = fields[rest.carried[i]];
        }
        return new Carried(rest.names, values);
    }

    /** A field is forbidden under {@code reject}, and when a column that reads another has taken its name. */
    private Rest rest(int length) {
        boolean widens = columns.undeclared().mode() == OnUnmapped.AUTO_WIDEN;
        int[] undeclared = IntStream.range(0, length).filter(index -> !declared.contains(index)).toArray();
        IntPredicate isCarried = index -> widens && schema().indexOf(layout.name(index)) < 0;
        return new Rest(IntStream.of(undeclared).filter(isCarried).toArray(),
                IntStream.of(undeclared).filter(isCarried.negate()).toArray());
    }

    private MapValue asRead(Value[] fields) {
        SequencedMap<String, Value> named = new LinkedHashMap<>();
        for (int i = 0; i < readers.length; i++) {
            named.put(schema().column(i).name(), field(fields, i));
        }
        for (int index : rest(fields.length).carried) {
            named.put(layout.name(index), fields[index]);
        }
        return new MapValue(named);
    }

    /** The indexes of the fields that no column reads. */
    private final class Rest {
        private final int[] carried;
        private final int[] forbidden;
        private final List<String> names;

        Rest(int[] carried, int[] forbidden) {
            this.carried = carried;
            this.forbidden = forbidden;
            this.names = IntStream.of(carried).mapToObj(layout::name).toList();
        }
    }

    private final class Cutting implements RecordExtractor {
        private final MessageSource messages;
        private final SourceFile file;
        private @Nullable Message message;

        /** The latest array that several segments may lie in, and how much of it is accounted for. */
        private byte[] shared = new byte[0];
        private int accounted;

        Cutting(MessageSource messages, SourceFile file) {
            this.messages = messages;
            this.file = file;
        }

        @Override
        public @Nullable RawRecord next(long number) throws IOException {
            long bytes = DRAFT_BYTES;
            while (true) {
                if (message == null) {
                    message = nextMessage();
                    if (message == null) {
                        return null;
                    }
                    bytes = DRAFT_BYTES + message.bytes();
                }
                Segment segment = messages.nextSegment();
                if (segment != null) {
                    return new SegmentRecord(this, message, segment, number, bytes + held(segment));
                }
                message = null;
            }
        }

        @Override
        public List<String> carriedFields() {
            return usualRest.names;
        }

        /** A message that is rejected whole still has the columns that its reject holds. */
        private @Nullable Message nextMessage() throws IOException {
            try {
                return messages.nextMessage();
            } catch (RejectedMessage rejected) {
                throw rejected.converting(schema(), readers);
            }
        }

        /** A segment keeps its whole array alive, so what lies before it there counts too, blanks and all. */
        @SuppressWarnings("ReferenceEquality") // It is the very array that is kept alive.
        private int held(Segment segment) {
            if (segment.end() - segment.start() == segment.bytes().length) {
                return segment.end();
            }
            int unaccounted = 0;
            if (segment.bytes() != shared) {
                unaccounted = shared.length - accounted;
                shared = segment.bytes();
                accounted = 0;
            }
            unaccounted += Math.max(0, segment.end() - accounted);
            accounted = Math.max(accounted, segment.end());
            return unaccounted;
        }

        Row row(Message of, Segment segment, long number) {
            return toRow(of, segment, new Origin(file, number, segment.line(), of.document()));
        }
    }

    private record SegmentRecord(Cutting cutting, Message message, Segment segment, long number, long bytes)
            implements
                RawRecord {
        @Override
        public Row toRow() {
            return cutting.row(message, segment, number);
        }
    }
}
