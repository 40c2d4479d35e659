package dev.clinker.format.parquet;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.ReadContext;
import dev.clinker.format.SplittableReader;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.Chunk;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the row groups of a file into chunks of rows, for a source that splits nothing to rows. It fetches pages and
 * assembles nested fields; flat fields are decoded by whichever thread takes the chunk.
 */
final class ParquetReader implements SplittableReader {
    private static final int ROW_BY_ROW_BYTES = 64 * 1024;
    private static final int BYTES_OF_A_FIELD = 1024;

    private final ParquetFile file;
    private Iterator<RowGroup> groups;
    private final int fieldCount;
    private final List<FlatField> flatFields = new ArrayList<>();
    /** Where each flat field stands among all the fields. */
    private final List<Integer> flatPlaces = new ArrayList<>();
    private final List<Integer> nestedPlaces = new ArrayList<>();
    private final RecordAssembler nestedFields;
    private final BatchMaker maker;
    private final int batchRows;
    private long leftInGroup;
    private long recordsCut;
    private RowCursor current = () -> null;

    /** Takes over {@code file}. */
    ParquetReader(ParquetFile file, SequencedMap<String, Element> fields, TreePlan plan, ReadContext context) {
        List<String> names = List.copyOf(fields.keySet());
        SequencedMap<String, Element> nested = new LinkedHashMap<>();
        Map<String, ScalarType> flatTypes = new HashMap<>();
        Set<String> unread = new HashSet<>();
        for (int place = 0; place < names.size(); place++) {
            String name = names.get(place);
            DeclaredColumn reader = FieldSelection.readerOf(name, plan);
            if (reader == null && !context.carriesLive()) {
                continue;
            }
            if (!(fields.get(name) instanceof Element.Scalar scalar) || RecordAssembler.parsesJson(scalar, reader)) {
                nested.put(name, fields.get(name));
                nestedPlaces.add(place);
                continue;
            }
            ScalarType type = ScalarType.of(scalar, reader);
            List<ColumnFit> fits = IntStream.of(plan.columnsOf(name))
                    .mapToObj(column -> new ColumnFit(plan.converters().get(column), type))
                    .toList();
            boolean isLive = reader == null || IntStream.of(plan.columnsOf(name)).anyMatch(context.isLive());
            if (!isLive && fits.stream().allMatch(fit -> FooterProof.fits(scalar, type, fit, file.rowGroups()))) {
                unread.add(name);
                continue;
            }
            boolean mayGrow = !ScalarType.isMarkedAsText(Annotation.of(scalar.type()))
                    || !fits.stream().allMatch(ColumnFit::keepsValues);
            file.memory().reserve(BYTES_OF_A_FIELD);
            flatTypes.put(name, type);
            flatFields.add(new FlatField(file, name, scalar, type, mayGrow));
            flatPlaces.add(place);
        }
        this.file = file;
        this.groups = file.rowGroups().iterator();
        this.fieldCount = names.size();
        this.nestedFields = new RecordAssembler(file, nested, plan);
        this.maker = new BatchMaker(names, flatTypes, unread, plan, context);
        this.batchRows = Batch.rowsFor(Math.max(fieldCount, plan.converters().size()));
    }

    @Override
    public List<String> carriedFields() {
        return maker.carriedNames();
    }

    @Override
    public long recordsCut() {
        return recordsCut;
    }

    @Override
    public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
        try {
            return hasRecord() ? cut(targetBytes) : null;
        } catch (RuntimeException failure) {
            throw ParquetFile.asDamage(failure);
        }
    }

    @Override
    public @Nullable Row next() throws IOException {
        Row row = current.next();
        if (row != null) {
            return row;
        }
        Chunk chunk = nextChunk(ROW_BY_ROW_BYTES);
        if (chunk != null) {
            current = chunk.rows();
        }
        return current.next();
    }

    /** A split is some row groups, which the footer numbers. */
    @Override
    public Optional<Splitter> splitter(long splitBytes) {
        List<RowGroup> all = file.rowGroups();
        List<Split> splits = new ArrayList<>();
        long records = 0;
        int end = 0;
        while (end < all.size()) {
            int start = end;
            long recordsBefore = records;
            long bytes = 0;
            for (; end < all.size() && bytes < splitBytes; end++) {
                bytes += Math.max(1, all.get(end).getTotal_byte_size());
                records += all.get(end).getNum_rows();
            }
            splits.add(new Split(start, end, bytes, recordsBefore, 0));
        }
        return splits.size() < 2 ? Optional.empty() : Optional.of(() -> splits);
    }

    @Override
    public void turnTo(Split split) {
        groups = file.rowGroups().subList((int) split.start(), (int) split.end()).iterator();
        recordsCut = split.recordsBefore();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private boolean hasRecord() throws IOException {
        if (leftInGroup > 0) {
            return true;
        }
        flatFields.forEach(FlatField::endChunk);
        if (!groups.hasNext()) {
            nestedFields.end();
            return false;
        }
        RowGroup group = groups.next();
        nestedFields.start(group, flatFields.stream().map(FlatField::pages).toList());
        leftInGroup = group.getNum_rows();
        return true;
    }

    private Chunk cut(int targetBytes) throws IOException {
        long bytesPerRow = (flatFields.size() + 1L) * Vector.BYTES_OF_A_ROW;
        int rows = (int) Math.min(leftInGroup, rowsWithin(targetBytes, bytesPerRow));
        for (FlatField field : flatFields) {
            rows = field.fetch(rows, targetBytes);
            bytesPerRow += field.textPerRow();
        }
        rows = Math.min(rows, rowsWithin(targetBytes, bytesPerRow));

        long bytes = 0;
        List<Assembled> records = new ArrayList<>();
        if (!nestedPlaces.isEmpty()) {
            do {
                records.add(new Assembled(nestedFields.next(), nestedFields.fault()));
                bytes += nestedFields.recordBytes();
            } while (records.size() < rows && bytes < targetBytes);
            rows = records.size();
        }
        List<FlatField.Part> parts = new ArrayList<>();
        for (FlatField field : flatFields) {
            parts.add(field.cut(rows, batchRows));
        }
        Chunk chunk = new RowRange(recordsCut, rows, bytes + rows * bytesPerRow, parts, records);
        leftInGroup -= rows;
        recordsCut += rows;
        return chunk;
    }

    /** In whole batches, if there is room for one. */
    private int rowsWithin(int targetBytes, long bytesPerRow) {
        int rows = (int) Math.max(1, targetBytes / bytesPerRow);
        return rows < batchRows ? rows : rows - rows % batchRows;
    }

    /** The nested fields of one record. */
    private record Assembled(Node[] fields, FieldValues.@Nullable Fault fault) {}

    private final class RowRange implements BatchChunk {
        private final long recordsBefore;
        private final int rows;
        private final long bytes;
        private final List<FlatField.Part> parts;
        private final List<Assembled> records;

        RowRange(long recordsBefore, int rows, long bytes, List<FlatField.Part> parts, List<Assembled> records) {
            this.recordsBefore = recordsBefore;
            this.rows = rows;
            this.bytes = bytes;
            this.parts = parts;
            this.records = records;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public BatchCursor batches() {
            return new BatchCursor() {
                private int from;

                @Override
                public @Nullable Batch next() {
                    if (from == rows) {
                        return null;
                    }
                    if (from == 0) {
                        parts.forEach(FlatField.Part::decodeUnlessBusy);
                    }
                    Batch batch = batchAt(from);
                    from += batch.size();
                    return batch;
                }
            };
        }

        private Batch batchAt(int from) {
            int count = Math.min(batchRows, rows - from);
            FieldValues[] fields = new FieldValues[fieldCount];
            Arrays.fill(fields, FieldValues.NULLS);
            for (int i = 0; i < parts.size(); i++) {
                fields[flatPlaces.get(i)] = parts.get(i).values().get(from / batchRows);
            }
            for (int i = 0; i < nestedPlaces.size(); i++) {
                fields[nestedPlaces.get(i)] = nestedField(i, records.subList(from, from + count));
            }
            return maker.make(fields, count, recordsBefore + from);
        }

        /** A record's fault goes with its first nested field. */
        private static FieldValues nestedField(int field, List<Assembled> records) {
            Vector vector = Vector.of(Kind.ANY, records.size());
            for (int row = 0; row < records.size(); row++) {
                vector.set(row, records.get(row).fields()[field].raw().untyped());
            }
            return new FieldValues(vector,
                    field == 0 ? records.stream().map(Assembled::fault).toArray(FieldValues.Fault[]::new) : null, 0);
        }
    }

    /** Tells from the footer alone that no value of a field would fail its column, so that it need not be decoded. */
    private static final class FooterProof {
        /** Any number of so many digits is a decimal. */
        private static final int DIGITS_OF_A_DECIMAL = 28;

        private FooterProof() {}

        static boolean fits(Element.Scalar field, ScalarType type, ColumnFit column, List<RowGroup> groups) {
            return column.keepsValues() && groups.stream().allMatch(group -> {
                Statistics statistics = PageReader.chunkOf(field, group).getStatistics();
                return (column.keepsNull() || hasNoNulls(field, statistics)) && isReadable(field, type, statistics);
            });
        }

        static boolean hasNoNulls(Element.Scalar field, @Nullable Statistics statistics) {
            return field.present() == 0
                    || (statistics != null && statistics.isSetNull_count() && statistics.getNull_count() == 0);
        }

        /** Statistics leave NaN out, and so prove nothing of floats. */
        private static boolean isReadable(Element.Scalar field, ScalarType type, @Nullable Statistics statistics) {
            if (type.kind() == Kind.DECIMAL) {
                return type.stated().precision() <= DIGITS_OF_A_DECIMAL;
            }
            ScalarType.Direct direct = type.direct();
            if (direct == null || type.kind() == Kind.FLOAT) {
                return type.isText();
            }
            return direct.coversAll() || (statistics != null
                    && covers(direct, statistics.getMin_value(), field)
                    && covers(direct, statistics.getMax_value(), field));
        }

        private static boolean covers(ScalarType.Direct direct, byte @Nullable [] bound, Element.Scalar field) {
            if (bound == null || bound.length != field.width()) {
                return false;
            }
            ByteBuffer number = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
            return direct.covers(bound.length == Long.BYTES ? number.getLong() : number.getInt());
        }
    }
}
