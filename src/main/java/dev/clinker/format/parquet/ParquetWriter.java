package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.batch.Batch;
import dev.clinker.format.FileMemory;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.Resources;
import dev.clinker.format.WriteContext;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file. It only gathers rows into a page for each column, which the workers encode and compress. Pages and
 * row groups end by counts of bytes alone, so the file does not depend on memory, threads or batches.
 */
final class ParquetWriter implements FormatWriter {
    /** In the form that other readers parse. It counts changes to this writer, not releases. */
    private static final String WRITER = "clinker version 2.0.0 (build 0)";
    private static final int GROUP_BYTES = 4 << 20;
    /** For the pages that are being filled, and again for the dictionaries. Neither can go to disk. */
    private static final int BYTES_FOR_ALL_COLUMNS = 256 * 1024;
    private static final int LEAST_BYTES_FOR_A_COLUMN = 1024;
    /** With less than so many times its pages in memory, a job encodes them itself instead of filling the next. */
    private static final int ROOM_FOR_WORKERS = 32;
    /** A page is held as it was gathered, as it is encoded and as it is compressed. */
    private static final int COPIES_OF_A_LONG_ROW = 3;
    private static final int SHARE_FOR_LONG_ROWS = 4;
    private static final int MEMORY_PER_COLUMN = 2048;
    private static final int MEMORY_PER_FOOTER_ENTRY = 400;

    private final List<WrittenColumn> columns;
    private final CountingOutputStream out;
    private final Resources resources;
    private final FileMemory groupMemory;
    private final FileMemory footerMemory;
    private final int pageBytes;
    private final List<RowGroup> written = new ArrayList<>();
    /** Empty between row groups. */
    private final List<ColumnWriter> writers = new ArrayList<>();
    private long rowsInGroup;
    private long bytesInPages;
    /** How many rows of a batch to look at. It shrinks while rows are refused, since each look starts anew. */
    private int lookAhead = 1;

    ParquetWriter(List<WrittenColumn> columns, WriteContext context) throws IOException {
        this.columns = columns;
        this.out = new CountingOutputStream(context.out());
        this.resources = context.resources();
        this.groupMemory = new FileMemory(resources, "a page of each column of the Parquet output");
        this.footerMemory = new FileMemory(resources, "the footer of the Parquet output");
        this.pageBytes = Math.max(BYTES_FOR_ALL_COLUMNS, columns.size() * LEAST_BYTES_FOR_A_COLUMN);
        out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
    }

    @Override
    public void write(Row row) throws IOException {
        startGroupIfNeeded();
        long bytes = 0;
        for (int column = 0; column < writers.size(); column++) {
            PageBuffer page = writers.get(column).page();
            try {
                page.add(row.get(column));
            } catch (RecordFailure failure) {
                writers.subList(0, column + 1).forEach(writer -> writer.page().undo());
                throw failure;
            }
            bytes += page.bytes();
        }
        added(1, bytes - bytesInPages);
    }

    @Override
    public int write(Batch batch, int from) throws IOException {
        int row = from;
        while (row < batch.size() && !batch.isMadeOfRows()) {
            startGroupIfNeeded();
            int end = Math.min(batch.size(), row + lookAhead);
            int[] sizes = new int[end - row];
            int direct = end;
            for (int column = 0; column < writers.size(); column++) {
                direct = writers.get(column).page().measure(batch.column(column), row, direct, sizes);
            }
            lookAhead = direct == end ? Math.min(2 * lookAhead, Batch.MAX_ROWS) : 1;
            if (direct == row) {
                break;
            }
            row = gather(batch, row, direct, sizes);
        }
        return row;
    }

    /** Adds these rows, or as many as fill the pages, and gives the first that it did not. */
    private int gather(Batch batch, int from, int to, int[] sizes) throws IOException {
        int end = from;
        long bytes = 0;
        while (end < to && bytesInPages + bytes < pageBytes) {
            bytes += sizes[end++ - from];
        }
        for (int column = 0; column < writers.size(); column++) {
            writers.get(column).page().add(batch.column(column), from, end);
        }
        added(end - from, bytes);
        return end;
    }

    @Override
    public void finish() throws IOException {
        if (bytesInPages > 0) {
            endPages();
        }
        endGroup();
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.addAll(column.elements()));
        long rows = written.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData footer = new FileMetaData(1, schema, rows, written)
                .setCreated_by(WRITER)
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        long start = out.getByteCount();
        Util.writeFileMetaData(footer, out);
        EndianUtils.writeSwappedInteger(out, Math.toIntExact(out.getByteCount() - start));
        out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
        footerMemory.close();
    }

    private void startGroupIfNeeded() {
        if (writers.isEmpty()) {
            groupMemory.reserve((long) columns.size() * MEMORY_PER_COLUMN);
            columns.forEach(column -> writers.add(new ColumnWriter(column, pageBytes / columns.size(), resources)));
        }
    }

    private void added(int rows, long bytes) throws IOException {
        rowsInGroup += rows;
        bytesInPages += bytes;
        if (bytesInPages >= pageBytes) {
            endPages();
        }
    }

    /** The group's size is that of the pages before these, which is known however far the workers have come. */
    private void endPages() throws IOException {
        collect();
        long groupBytes = bytesInPages + writers.stream().mapToLong(ColumnWriter::plainBytes).sum();
        long limit = resources.spill().memory().limit();
        boolean now = bytesInPages > limit / ROOM_FOR_WORKERS;
        // Capped, so that a small `memory.limit` still writes any record, but many outputs cannot each hold one.
        long forPages = now
                ? pageBytes + Math.min((bytesInPages - pageBytes) * COPIES_OF_A_LONG_ROW, limit / SHARE_FOR_LONG_ROWS)
                : 2 * COPIES_OF_A_LONG_ROW * bytesInPages;
        long needed = forPages + writers.stream()
                .mapToLong(writer -> MEMORY_PER_COLUMN + writer.dictionaryMemory())
                .sum();
        groupMemory.reserve(Math.max(0, needed - groupMemory.bytes()));
        writers.forEach(writer -> writer.endPage(now));
        bytesInPages = 0;
        if (groupBytes >= GROUP_BYTES) {
            endGroup();
        }
    }

    private void collect() throws IOException {
        // Workers take pages from the first on, so this thread starts at the other end.
        writers.reversed().forEach(ColumnWriter::help);
        for (ColumnWriter writer : writers) {
            writer.collect();
        }
    }

    private void endGroup() throws IOException {
        collect();
        long start = out.getByteCount();
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnWriter writer : writers) {
            chunks.add(writer.writeTo(out, out.getByteCount()));
        }
        groupMemory.close();
        if (rowsInGroup > 0) {
            footerMemory.reserve((long) columns.size() * MEMORY_PER_FOOTER_ENTRY);
            long plainBytes = chunks.stream()
                    .mapToLong(chunk -> required(chunk.getMeta_data()).getTotal_uncompressed_size())
                    .sum();
            written.add(new RowGroup(chunks, plainBytes, rowsInGroup).setFile_offset(start)
                    .setTotal_compressed_size(out.getByteCount() - start));
        }
        writers.clear();
        rowsInGroup = 0;
    }

    /**
     * One column of the row group that is being written. The writer's thread fills a page while a worker encodes the
     * one before, and finished pages wait in a spool. Belongs to the writer's thread.
     */
    private static final class ColumnWriter {
        private final Resources resources;
        private final ChunkEncoder encoder;
        private final Spool pages;
        private PageBuffer filling;
        private PageBuffer spare;
        private @Nullable FutureTask<byte[]> encoding;
        private long plainBytes;
        private long dictionaryMemory;

        ColumnWriter(WrittenColumn column, int dictionaryBytes, Resources resources) {
            this.resources = resources;
            this.encoder = new ChunkEncoder(column, dictionaryBytes);
            this.pages = resources.spill().newSpool();
            this.filling = new PageBuffer(column);
            this.spare = new PageBuffer(column);
        }

        PageBuffer page() {
            return filling;
        }

        /** Before compression, of the pages that have been {@linkplain #collect collected}. */
        long plainBytes() {
            return plainBytes;
        }

        /** What its dictionary held when the last page was collected. */
        long dictionaryMemory() {
            return dictionaryMemory;
        }

        /**
         * Starts to encode the page that is filled. The one before must have been collected.
         *
         * @param now whether to do so on this thread, and so need no second buffer
         */
        void endPage(boolean now) {
            PageBuffer full = filling;
            FutureTask<byte[]> task = new FutureTask<>(() -> {
                byte[] page = encoder.encode(full);
                full.clear();
                return page;
            });
            encoding = task;
            if (now) {
                task.run();
            } else {
                filling = spare;
                spare = full;
                resources.workers().execute(task);
            }
        }

        /** Encodes the last page here, unless a worker has begun it. */
        void help() {
            if (encoding != null) {
                encoding.run();
            }
        }

        /** Waits for the last page, and adds it to the others. */
        void collect() throws IOException {
            if (encoding == null) {
                return;
            }
            help();
            try {
                byte[] page = encoding.get();
                pages.add(page, 0, page.length);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                resources.checkpoint().run();
                throw new InterruptedIOException();
            } catch (ExecutionException failure) {
                if (failure.getCause() instanceof Error error) {
                    throw error;
                }
                throw new IOException(failure.getCause());
            }
            encoding = null;
            plainBytes = encoder.plainBytes();
            dictionaryMemory = encoder.memory();
        }

        /** Writes the collected pages at {@code position} of the file, and gives their entry for the footer. */
        ColumnChunk writeTo(OutputStream out, long position) throws IOException {
            try (pages) {
                out.write(encoder.endDictionary());
                PayloadCursor page = pages.payloads();
                while (page.advance()) {
                    out.write(page.bytes(), page.payloadStart(), page.payloadEnd() - page.payloadStart());
                }
            }
            return encoder.toFooter(position);
        }
    }
}
