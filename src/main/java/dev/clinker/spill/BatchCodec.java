package dev.clinker.spill;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The binary form of batches. A column is its tags, its longs in as few bytes each as their range needs, its text end
 * to end, and its boxed values. What a batch holds only as rows is kept as rows. Belongs to one thread.
 */
final class BatchCodec {
    private static final int AS_ROWS = 0;
    private static final int AS_COLUMNS = 1;
    /** The same, but with a row of no values for each row's origin and carried fields. */
    private static final int AS_COLUMNS_AND_ROWS = 2;
    private static final int NO_ORIGINS = 0;
    private static final int IN_FILE = 1;
    private static final int PLACED = 2;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final Value[] NO_VALUES = {};

    private final RowEncoder rowEncoder;
    private final RowDecoder rowDecoder;
    private final ValueDecoder in = new ValueDecoder(Block.EMPTY.bytes(), 0);
    private byte[] bytes = {};

    BatchCodec(RowCodec codec) {
        this.rowEncoder = codec.newEncoder();
        this.rowDecoder = codec.newDecoder();
    }

    /** At least about what {@link #write} will append. */
    static long sizeOf(Batch batch, IntPredicate isLive) {
        if (batch.isMadeOfRows()) {
            return batch.byteSize();
        }
        long size = 0;
        for (int position = 0; position < batch.width(); position++) {
            size += isLive.test(position) ? batch.column(position).writtenSize(batch.size()) : 0;
        }
        if (batch.carried() instanceof CarriedColumns.Uniform carried) {
            return size + Stream.of(carried.vectors()).mapToLong(vector -> vector.writtenSize(batch.size())).sum();
        }
        return size + IntStream.range(0, batch.size()).mapToLong(row -> Batch.sizeOf(withNoValues(batch, row))).sum();
    }

    static int rowCount(byte[] encoded, int start) {
        return new ValueDecoder(encoded, start).readCount();
    }

    void write(ByteBuilder out, Batch batch, IntPredicate isLive) {
        int size = batch.size();
        Bytes.appendVarint(out, size);
        if (batch.isMadeOfRows()) {
            writeRows(out.append(AS_ROWS), size, batch::row);
            return;
        }
        if (batch.carried() instanceof CarriedColumns.Uniform carried && !(batch.origins() instanceof Origins.Boxed)) {
            // The first row stands for all in naming the file and the carried fields.
            rowEncoder.write(out.append(AS_COLUMNS), withNoValues(batch, 0));
            writeOrigins(out, batch.origins(), size);
            for (Vector vector : carried.vectors()) {
                writeVector(out, vector, size);
            }
        } else {
            writeRows(out.append(AS_COLUMNS_AND_ROWS), size, row -> withNoValues(batch, row));
        }
        Bytes.appendVarint(out, batch.width());
        for (int position = 0; position < batch.width(); position++) {
            writeVector(out, isLive.test(position) ? batch.column(position) : Vector.NULLS, size);
        }
        // Longs are read a whole word at a time.
        Bytes.appendLong(out, 0);
    }

    /** Strings are slices of the array, which must not change afterwards. */
    Batch read(byte[] encoded, int start) {
        bytes = encoded;
        in.moveTo(encoded, start);
        int size = in.readCount();
        int form = in.readByte();
        if (form != AS_COLUMNS) {
            Batch rows = readRows(size);
            return form == AS_ROWS ? rows : rows.withColumns(readVectors(in.readCount(), size));
        }
        Row first = readRows(1).row(0);
        Origins origins = readOrigins(first.origin().file(), size);
        List<String> names = first.carried().names();
        CarriedColumns carried = new CarriedColumns.Uniform(names, readVectors(names.size(), size));
        return Batch.of(size, readVectors(in.readCount(), size), carried, origins);
    }

    private static void writeOrigins(ByteBuilder out, Origins origins, int size) {
        if (origins instanceof Origins.Placed placed) {
            writeOrigins(out.append(PLACED), placed.others(), size);
            writeLongs(out, placed.places(), size);
        } else if (origins instanceof Origins.InFile inFile) {
            writeLongs(out.append(IN_FILE), inFile.records(), size);
            writeLongs(out, inFile.lines(), size);
        } else {
            out.append(NO_ORIGINS);
        }
    }

    private Origins readOrigins(SourceFile file, int size) {
        return switch (in.readByte()) {
            case PLACED -> new Origins.Placed(readOrigins(file, size), readLongs(new long[size], size));
            case IN_FILE -> new Origins.InFile(file, readLongs(new long[size], size), readLongs(new long[size], size));
            default -> Origins.NONE;
        };
    }

    private static Row withNoValues(Batch batch, int row) {
        return new Row(NO_VALUES, batch.carried().get(row), batch.origins().get(row));
    }

    private void writeRows(ByteBuilder out, int size, IntFunction<Row> rows) {
        for (int row = 0; row < size; row++) {
            rowEncoder.write(out, rows.apply(row));
        }
    }

    private Batch readRows(int size) {
        Row[] rows = new Row[size];
        for (int row = 0; row < size; row++) {
            rows[row] = rowDecoder.read(bytes, in.position());
            in.moveTo(bytes, rowDecoder.position());
        }
        return Batch.ofRows(rows, size);
    }

    private static void writeVector(ByteBuilder out, Vector vector, int size) {
        byte[] tags = vector.tags();
        boolean oneTag = Arrays.equals(tags, 0, size - 1, tags, 1, size);
        boolean allNull = oneTag && tags[0] == Vector.NULL;
        out.append(KINDS.indexOf(allNull ? Kind.NULL : vector.kind())).append(oneTag ? 1 : 0);
        out.append(tags, 0, oneTag ? 1 : size);
        if (allNull) {
            return;
        }
        if (vector.kind() == Kind.STRING) {
            writeTexts(out, vector, size);
        } else {
            writeLongs(out, vector.longs(), size);
        }
        for (int row = 0; row < size; row++) {
            if (tags[row] == Vector.BOXED) {
                ValueEncoder.write(out, vector.get(row));
            }
        }
    }

    private Vector[] readVectors(int count, int size) {
        Vector[] vectors = new Vector[count];
        for (int position = 0; position < count; position++) {
            vectors[position] = readVector(size);
        }
        return vectors;
    }

    private Vector readVector(int size) {
        Kind kind = KINDS.get(in.readByte());
        boolean oneTag = in.readByte() == 1;
        int tagsAt = in.skip(oneTag ? 1 : size);
        if (oneTag && bytes[tagsAt] == Vector.NULL) {
            return Vector.NULLS;
        }
        Vector vector = kind == Kind.STRING ? Vector.over(bytes, size) : Vector.of(kind, size);
        if (oneTag) {
            Arrays.fill(vector.tags(), bytes[tagsAt]);
        } else {
            System.arraycopy(bytes, tagsAt, vector.tags(), 0, size);
        }
        long[] longs = readLongs(vector.longs(), size);
        for (int row = 0; kind == Kind.STRING && row < size; row++) {
            longs[row] = Vector.slice(in.skip((int) longs[row]), in.position());
        }
        for (int row = 0; row < size; row++) {
            if (vector.tags()[row] == Vector.BOXED) {
                vector.set(row, in.read());
            }
        }
        return vector;
    }

    private static void writeTexts(ByteBuilder out, Vector vector, int size) {
        long[] slices = vector.longs();
        long[] lengths = new long[size];
        for (int row = 0; row < size; row++) {
            lengths[row] = vector.tags()[row] < 0 ? 0 : Vector.end(slices[row]) - Vector.start(slices[row]);
        }
        writeLongs(out, lengths, size);
        for (int row = 0; row < size; row++) {
            if (lengths[row] > 0) {
                out.append(vector.text(), Vector.start(slices[row]), Vector.end(slices[row]));
            }
        }
    }

    private static void writeLongs(ByteBuilder out, long[] longs, int size) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, longs[row]);
            most = Math.max(most, longs[row]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
        Bytes.appendSigned(out.append(width), least);
        byte[] target = out.reserve(width * size + Long.BYTES);
        int at = out.length();
        for (int row = 0; row < size; row++) {
            Words.put(target, at + row * width, longs[row] - least);
        }
        out.setLength(at + width * size);
    }

    private long[] readLongs(long[] longs, int size) {
        int width = in.readByte();
        long least = in.readLong();
        int at = in.skip(width * size);
        long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
        for (int row = 0; row < size; row++) {
            longs[row] = least + (Words.get(bytes, at + row * width) & mask);
        }
        return longs;
    }
}
