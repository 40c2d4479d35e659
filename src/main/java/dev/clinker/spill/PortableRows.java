package dev.clinker.spill;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Document;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The binary form of rows that leave the process. Unlike a {@link RowCodec}'s, it refers to nothing but the job's
 * files, which every machine numbers alike. Rows stand alone, so that a shuffle can deal them out one by one, and
 * become vectors again as they are read.
 *
 * <p>A row is its place, file, row and line; its <em>context</em>, which is its document and carried names; its values;
 * and its carried values.
 */
public final class PortableRows {
    private final List<SourceFile> files;

    /** @param files by id */
    public PortableRows(List<SourceFile> files) {
        this.files = files;
    }

    /** For workers to decode. */
    public ChunkSource chunks(PayloadCursor records, List<Kind> kinds) {
        return targetBytes -> {
            ByteBuilder block = new ByteBuilder(targetBytes + targetBytes / 8);
            IntStream.Builder starts = IntStream.builder();
            while (block.length() < targetBytes && records.advance()) {
                starts.add(block.length());
                block.append(records.bytes(), records.payloadStart(), records.payloadEnd());
            }
            return block.length() == 0 ? null : new Encoded(block.array(), starts.build().toArray(), kinds);
        };
    }

    /** Belongs to one thread. */
    @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs an encoding.
    public static final class Encoder {
        private final IntPredicate isLive;
        private final ByteBuilder context = new ByteBuilder();
        private Document document = Document.PLAIN;
        private List<String> names = List.of();
        private Batch batch = Batch.of(0);
        /** The columns and carried fields of the batch; null if its rows are better taken whole. */
        private Vector @Nullable [] vectors;

        /** @param isLive says, by position, which columns to keep; the others come back null */
        public Encoder(IntPredicate isLive) {
            this.isLive = isLive;
        }

        public void turnTo(Batch next) {
            batch = next;
            vectors = null;
            if (!next.isMadeOfRows() && next.carried() instanceof CarriedColumns.Uniform carried) {
                Vector[] columns = new Vector[next.width()];
                Arrays.setAll(columns, position -> isLive.test(position) ? next.column(position) : Vector.NULLS);
                vectors = ArrayUtils.addAll(columns, carried.vectors());
            }
        }

        /** One row of the batch at hand. */
        public void write(ByteBuilder out, int row, long place) {
            if (vectors == null) {
                write(out, batch.row(row), place);
                return;
            }
            writeHead(out, batch.origins().get(row), ((CarriedColumns.Uniform) batch.carried()).names(), place);
            for (Vector vector : vectors) {
                ValueEncoder.write(out, vector, row);
            }
        }

        public void write(ByteBuilder out, Row row, long place) {
            writeHead(out, row.origin(), row.carried().names(), place);
            for (int position = 0; position < row.values().length; position++) {
                ValueEncoder.write(out, isLive.test(position) ? row.get(position) : Value.NULL);
            }
            for (Value value : row.carried().values()) {
                ValueEncoder.write(out, value);
            }
        }

        private void writeHead(ByteBuilder out, Origin origin, List<String> carried, long place) {
            if (origin.document() != document || carried != names) {
                encodeContext(origin.document(), carried);
            }
            Bytes.appendVarint(out, place);
            Bytes.appendSigned(out, origin.file().id());
            Bytes.appendVarint(out, origin.row());
            Bytes.appendSigned(out, origin.line() - origin.row());
            Bytes.appendVarint(out, context.length());
            out.append(context.array(), 0, context.length());
        }

        private void encodeContext(Document next, List<String> carried) {
            byte[] encoded = next == Document.PLAIN ? new byte[0] : DocumentStore.encode(next);
            context.setLength(0);
            if (encoded.length > 0 || !carried.isEmpty()) {
                ValueEncoder.writeBytes(context, encoded);
                Bytes.appendVarint(context, carried.size());
                carried.forEach(name -> ValueEncoder.writeName(context, name));
            }
            document = next;
            names = carried;
        }
    }

    private record Context(SourceFile file, Document document, List<String> names) {}

    private final class Encoded implements BatchChunk {
        private final byte[] bytes;
        private final int[] starts;
        private final List<Kind> kinds;

        Encoded(byte[] bytes, int[] starts, List<Kind> kinds) {
            this.bytes = bytes;
            this.starts = starts;
            this.kinds = kinds;
        }

        @Override
        public BatchCursor batches() {
            return new Decoder(bytes, starts, kinds);
        }

        @Override
        public long bytes() {
            return bytes.length;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Neighbours with the same context share the instance.
    private final class Decoder implements BatchCursor {
        private final byte[] bytes;
        private final int[] starts;
        private final List<Kind> kinds;
        private final ValueDecoder in;
        private int given;
        private Context context = new Context(SourceFile.NONE, Document.PLAIN, List.of());
        private int contextStart;
        private int contextEnd;

        Decoder(byte[] bytes, int[] starts, List<Kind> kinds) {
            this.bytes = bytes;
            this.starts = starts;
            this.kinds = kinds;
            this.in = new ValueDecoder(bytes, 0);
        }

        @Override
        public @Nullable Batch next() {
            int size = Math.min(starts.length - given, Batch.rowsFor(kinds.size() + context.names().size()));
            if (size == 0) {
                return null;
            }
            long[] places = new long[size];
            long[] records = new long[size];
            long[] lines = new long[size];
            int[] values = new int[size];
            Context[] contexts = new Context[size];
            for (int row = 0; row < size; row++) {
                in.moveTo(bytes, starts[given++]);
                places[row] = in.readVarint();
                int file = (int) in.readLong();
                records[row] = in.readVarint();
                lines[row] = records[row] + in.readLong();
                contexts[row] = readContext(file);
                values[row] = in.position();
            }

            if (contexts[0] == context && context.document() == Document.PLAIN) {
                Origins read = context.file().exists()
                        ? new Origins.InFile(context.file(), records, lines)
                        : Origins.NONE;
                return asVectors(values, places[0] == 0 ? read : new Origins.Placed(read, places));
            }
            Row[] rows = new Row[size];
            Arrays.setAll(rows, row -> asRow(values[row], contexts[row].names(),
                    new Origin(contexts[row].file(), records[row], lines[row], contexts[row].document(), places[row])));
            return Batch.ofRows(rows, size);
        }

        private Context readContext(int file) {
            int length = in.readCount();
            int start = in.skip(length);
            if (file == context.file().id()
                    && Arrays.equals(bytes, start, start + length, bytes, contextStart, contextEnd)) {
                return context;
            }
            Document document = Document.PLAIN;
            List<String> names = new ArrayList<>();
            if (length > 0) {
                ValueDecoder own = new ValueDecoder(bytes, start);
                int documentBytes = own.readCount();
                if (documentBytes > 0) {
                    document = DocumentStore.decode(Arrays.copyOfRange(bytes, own.skip(documentBytes), own.position()));
                }
                for (int left = own.readCount(); left > 0; left--) {
                    names.add(own.readName());
                }
            }
            contextStart = start;
            contextEnd = start + length;
            context = new Context(file < 0 ? SourceFile.NONE : files.get(file), document,
                    names.equals(context.names()) ? context.names() : List.copyOf(names));
            return context;
        }

        private Batch asVectors(int[] values, Origins origins) {
            List<String> names = context.names();
            List<Kind> all = Stream.concat(kinds.stream(), names.stream().map(name -> Kind.STRING)).toList();
            Vector[] vectors = ValueDecoder.readColumns(bytes, values, values.length, all);
            return Batch.of(values.length, Arrays.copyOf(vectors, kinds.size()),
                    new CarriedColumns.Uniform(names, Arrays.copyOfRange(vectors, kinds.size(), vectors.length)),
                    origins);
        }

        private Row asRow(int start, List<String> names, Origin origin) {
            in.moveTo(bytes, start);
            Value[] values = readValues(kinds.size());
            return new Row(values, names.isEmpty() ? Carried.NONE : new Carried(names, readValues(names.size())),
                    origin);
        }

        private Value[] readValues(int count) {
            Value[] values = new Value[count];
            Arrays.setAll(values, position -> in.read());
            return values;
        }
    }
}
