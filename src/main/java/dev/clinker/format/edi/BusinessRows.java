package dev.clinker.format.edi;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.Carrying;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.edi.MessageReadPlan.RowModel;
import dev.clinker.format.edi.RecordExtractor.RawRecord;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.scope.GatheredValues;
import dev.clinker.format.edi.scope.RowGatherer;
import dev.clinker.format.edi.scope.RowPlan;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row for each message or record segment, whose columns are found by their paths. */
final class BusinessRows implements RowModel {
    private final SourceColumns columns;
    private final ColumnReader[] readers;
    private final RowPlan plan;
    private final String record;

    BusinessRows(MessageDialect dialect, RowOptions options, SourceDeclaration source, Diagnostics diagnostics) {
        if (source.schema().form() instanceof DeclaredSchema.Generated) {
            diagnostics.error(Code.CONFLICT, source.schema().span(), "`record` does not go with a `generated` schema")
                    .help("list the columns, each with its `path`");
        }
        List<RowPlan.Wanted> wanted = source.schema().columns().stream()
                .flatMap(column -> wanted(column, dialect.paths(), diagnostics).stream())
                .toList();
        columns = ColumnReader.compile(source.schema().columns(), source, dialect.spellings(), diagnostics);
        readers = ColumnReader.of(columns);
        plan = new RowPlan(options.recordIds(dialect.paths(), diagnostics),
                options.levels(dialect.paths(), diagnostics), options.each(), wanted);
        record = options.record() == null ? "" : options.record().value();
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public Carrying carrying() {
        return Carrying.NEVER;
    }

    @Override
    public RecordExtractor extractor(MessageSource messages, ReadContext context) {
        return new Gathering(messages, context);
    }

    private static Optional<RowPlan.Wanted> wanted(DeclaredColumn column, PathDialect dialect,
            Diagnostics diagnostics) {
        if (column.sourceName() != null) {
            diagnostics.error(Code.CONFLICT, column.sourceName().span(), "column `" + column.name()
                    + "` has a `source_name`, but under `record` only its `path` says what it reads");
        }
        if (column.path() == null) {
            if (column.type().kind() != Kind.ERROR) {
                diagnostics.error(Code.CONFLICT, column.span(), "column `" + column.name()
                        + "` has no `path`, which every column needs under `record`");
            }
            return Optional.empty();
        }
        return SegmentPath.compile(column.path(), dialect, diagnostics).map(path -> wanted(path, column, dialect));
    }

    private static RowPlan.Wanted wanted(SegmentPath written, DeclaredColumn column, PathDialect dialect) {
        SegmentPath path = column.multiple() ? written : written.with(dialect.ofOneValue(written, column));
        if (ColumnReader.readsStamps(column)) {
            Selector items = column.format() == null ? dialect.ofDates(path, column.type().kind()) : path.selector();
            path = path.with((segment, test) -> items
                    .anyValue(segment, item -> test.test(ColumnReader.stamp(item, segment.syntax()))));
        }
        if (column.multiple()) {
            return new RowPlan.Wanted(path, RowPlan.Taking.ALL);
        }
        boolean joinsLines = TextLines.fit(column) && dialect.continues(written);
        return new RowPlan.Wanted(path, joinsLines ? RowPlan.Taking.ADJACENT : RowPlan.Taking.FIRST);
    }

    private Row convert(Value[] gathered, Origin origin, int zone) {

        Value[] values = new Value[readers.length];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = readers[i].read(GatheredValues.value(gathered[i]), zone);
            } catch (RecordFailure failure) {
                DeclaredColumn column = columns.converters().get(i).column();
                throw Failures.inRecord(failure.inField(column.name()).at(column.span()), origin, asRead(gathered))
                        .converting(readers.length,
                                other -> readers[other].read(GatheredValues.value(gathered[other]), zone));
            }
        }
        return new Row(values, Carried.NONE, origin);
    }

    /** @param read the ids that the file has */
    private String findsNothing(int position, Set<String> read) {
        DeclaredColumn column = columns.converters().get(position).column();
        SegmentPath path = plan.columns().get(position).path();
        String hint = Stream.concat(path.anchors().stream(), Stream.of(path.target()))
                .filter(step -> Collections.disjoint(step.ids(), read))
                .findFirst()
                .flatMap(step -> Suggestions.nearest(step.ids().getFirst(), read))
                .map(id -> "; the nearest id that was read is `" + id + "`")
                .orElse("");
        return "the path `" + Objects.requireNonNull(column.path()).text() + "` matches no segment, so the column `"
                + column.name() + "` has no values" + hint;
    }

    private MapValue asRead(Value[] gathered) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (int i = 0; i < gathered.length; i++) {
            fields.put(schema().column(i).name(), GatheredValues.asRead(gathered[i]));
        }
        return new MapValue(fields);
    }

    private record GatheredRecord(BusinessRows rows, Row gathered, @Nullable Value kept, Origin origin, int zone,
            long bytes) implements RawRecord {
        @Override
        public Row toRow() {
            Row row = rows.convert(gathered.values(), origin, zone);
            return kept == null ? row : row.followedBy(kept);
        }
    }

    private final class Gathering implements RecordExtractor {
        private final MessageSource messages;
        private final SourceFile file;
        private final RowGatherer gatherer;

        /** Of the message that the gatherer's rows are from. */
        private Document document = Document.PLAIN;
        private int zone;
        private long unpaidBytes;
        private boolean inMessage;
        private boolean sawMessage;

        Gathering(MessageSource messages, ReadContext context) {
            this.messages = messages;
            this.file = context.file();
            this.gatherer = new RowGatherer(plan, file, context.resources());
        }

        @Override
        public @Nullable RawRecord next(long number) throws IOException {
            Row row = gatherer.poll();
            while (row == null) {
                if (inMessage) {
                    readSegment();
                } else if (!beginMessage()) {
                    return null;
                }
                row = gatherer.poll();
            }
            // The row of a whole message comes only after its last segment.
            Value kept = messages.kept();
            long bytes = GatheredValues.bytes(row) + unpaidBytes + (kept == null ? 0 : Values.retainedSize(kept));
            unpaidBytes = 0;
            return new GatheredRecord(BusinessRows.this, row, kept,
                    new Origin(file, number, row.origin().line(), document),
                    zone, bytes);
        }

        @Override
        public Optional<String> warningIfNoRecords() {
            return sawMessage && !plan.rowPerMessage()
                    ? Optional
                            .of("`record` is `" + record + "`, but no message has such a segment, so there are no rows")
                    : Optional.empty();
        }

        @Override
        public Map<String, String> absences() {
            Map<String, String> absences = new LinkedHashMap<>();
            for (int column = 0; column < readers.length; column++) {
                if (!gatherer.sightings().hasFound(column)) {
                    absences.put(schema().column(column).name(), findsNothing(column, gatherer.sightings().ids()));
                }
            }
            return absences;
        }

        @Override
        public void close() {
            gatherer.close();
        }

        private boolean beginMessage() throws IOException {
            Message message = messages.nextMessage();
            if (message == null) {
                return false;
            }
            sawMessage |= message.real();
            if (message.real() || !plan.rowPerMessage()) {
                document = message.document();
                zone = message.zone();
                unpaidBytes = message.bytes() + Values.retainedSize(document.sections());
                gatherer.begin(message.rules(), message.headers(), message.line());
                inMessage = true;
            } else {
                messages.skipSegments();
            }
            return true;
        }

        private void readSegment() throws IOException {
            Segment segment = messages.nextSegment();
            if (segment == null) {
                gatherer.end();
                inMessage = false;
            } else {
                gatherer.add(segment);
            }
        }
    }
}
