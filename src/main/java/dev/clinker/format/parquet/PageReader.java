package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the pages of one column, and charges the job for what each will hold before anything is expanded. Belongs to
 * the thread that opened the file.
 */
final class PageReader {
    private static final int BYTES_OF_A_PAGE = 512;
    private static final int SMALLEST_BUFFER = 2048;
    private static final int SHARE_FOR_BUFFERS = 16;

    private final ParquetFile file;
    private final Element.Scalar column;
    private final boolean measuresLongest;
    private final Deque<Charge> charges = new ArrayDeque<>();
    private @Nullable ChunkBytes bytes;
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private long leftInChunk;
    /** Counted over the whole file. */
    private long entriesFetched;
    private long bytesPerEntry;

    private @Nullable Dictionary dictionary;
    private @Nullable PageHeader dictionaryHeader;
    private long dictionaryPosition;
    private long dictionaryMemory;

    /** Memory that is held until so many entries have been decoded. */
    private record Charge(long bytes, long untilEntries) {}

    /** @param measuresLongest whether {@link #bytesPerEntry()} must hold for each entry of a dictionary */
    PageReader(ParquetFile file, Element.Scalar column, boolean measuresLongest) {
        if (column.stored() == Type.FIXED_LEN_BYTE_ARRAY && column.width() <= 0) {
            throw column.damaged("has no length");
        }
        this.file = file;
        this.column = column;
        this.measuresLongest = measuresLongest;
    }

    /** The footer's entry for a column in a row group. */
    static ColumnMetaData chunkOf(Element.Scalar column, RowGroup group) {
        List<ColumnChunk> chunks = required(group.getColumns());
        if (column.chunk() >= chunks.size()) {
            throw column.damaged("is missing from a row group");
        }
        ColumnChunk stored = chunks.get(column.chunk());
        ColumnMetaData chunk = required(stored.getMeta_data());
        if (StringUtils.isNotEmpty(stored.getFile_path()) || chunk.getType() != column.stored()) {
            throw column.damaged("is in another file, or of another type than the schema says");
        }
        return chunk;
    }

    /** Moves all the columns that are read to a row group, once they have fetched all of the one before. */
    static void start(RowGroup group, List<PageReader> columns) throws IOException {
        List<ChunkBytes> chunks = new ArrayList<>();
        for (PageReader reader : columns) {
            long share = reader.file.resources().spill().memory().limit() / SHARE_FOR_BUFFERS / columns.size();
            chunks.add(reader.startChunk(group, Math.clamp(share, SMALLEST_BUFFER, ParquetFile.LARGEST_READ)));
        }
        ChunkBytes.fetchSmall(chunks);
    }

    private ChunkBytes startChunk(RowGroup group, int bufferSize) {
        if (bytes == null) {
            file.memory().reserve(bufferSize);
        }
        ColumnMetaData chunk = chunkOf(column, group);
        codec = required(chunk.getCodec());
        leftInChunk = chunk.getNum_values();
        dictionaryHeader = null;
        bytes = new ChunkBytes(file, chunk, bufferSize);
        return bytes;
    }

    /** Whether the row group has more of the column. */
    boolean hasNext() {
        return leftInChunk > 0;
    }

    /** About how many bytes each entry of the last page stands for. */
    long bytesPerEntry() {
        return bytesPerEntry;
    }

    /** Gives back the memory of the pages that hold only the file's first {@code entries}. */
    void release(long entries) {
        while (!charges.isEmpty() && charges.element().untilEntries() <= entries) {
            file.memory().release(charges.remove().bytes());
        }
    }

    /**
     * The next page that has entries.
     *
     * @param open whether to expand it now, which leaves less memory held. If so, no other thread may be decoding.
     */
    DataPage next(boolean open) throws IOException {
        ChunkBytes chunk = Objects.requireNonNull(bytes);
        while (true) {
            PageHeader header = readHeader(chunk);
            if (header.isSetDictionary_page_header()) {
                retireDictionary();
                dictionaryHeader = header;
                dictionaryPosition = chunk.position();
                keepDictionary(fetch(header, chunk), open);
            } else if (DataPage.entriesOf(header) > 0) {
                return dataPage(header, chunk, open);
            } else {
                file.memory().release(expandedAndStored(fetch(header, chunk).header()));
            }
        }
    }

    private PageHeader readHeader(ChunkBytes chunk) throws IOException {
        if (!hasNext()) {
            throw column.damaged("has fewer values than its rows");
        }
        PageHeader header = new PageHeader();
        long held = file.memory().bytes();
        Thrift.read(header, chunk, chunk.remaining(), file.memory(), file.resources().recordSize());
        file.memory().release(file.memory().bytes() - held);
        int stored = header.getCompressed_page_size();
        if (stored < 0 || stored > chunk.remaining() || header.getUncompressed_page_size() < 0
                || DataPage.entriesOf(header) > leftInChunk) {
            throw column.damaged("has a page of an impossible size");
        }
        return header;
    }

    private StoredPage fetch(PageHeader header, ChunkBytes chunk) throws IOException {
        admit(header);
        return new StoredPage(header, chunk.take(header.getCompressed_page_size()), codec, column);
    }

    private void admit(PageHeader header) {
        file.countExpansion(header.getUncompressed_page_size());
        file.memory().reserve(expandedAndStored(header));
    }

    private static long expandedAndStored(PageHeader header) {
        return (long) BYTES_OF_A_PAGE + header.getUncompressed_page_size() + header.getCompressed_page_size();
    }

    private DataPage dataPage(PageHeader header, ChunkBytes chunk, boolean open) throws IOException {
        Dictionary used = dictionaryFor(header, open);
        long held = file.memory().bytes();
        DataPage page = new DataPage(fetch(header, chunk), used);
        Encoding encoding = DataPage.encodingOf(header);
        long rewriting = Encodings.memoryFor(encoding, header.getUncompressed_page_size(), page.entries());
        file.memory().reserve(rewriting);
        if (open || encoding == Encoding.DELTA_BYTE_ARRAY) {
            long reserved = file.memory().bytes();
            page.open(file.memory()::reserve);
            file.countExpansion(file.memory().bytes() - reserved);
            long kept = BYTES_OF_A_PAGE + header.getUncompressed_page_size()
                    + (rewriting > 0 ? page.bytes().length : 0L);
            file.memory().release(Math.max(0, file.memory().bytes() - held - kept));
        }
        long charged = file.memory().bytes() - held;
        leftInChunk -= page.entries();
        entriesFetched += page.entries();
        charges.add(new Charge(charged, entriesFetched));
        boolean rewritten = encoding == Encoding.DELTA_BYTE_ARRAY;
        bytesPerEntry = used != null
                ? bytesPerEntry(used)
                : (rewritten ? page.bytes().length : header.getUncompressed_page_size()) / page.entries();
        if (!hasNext()) {
            retireDictionary();
        }
        return page;
    }

    private long bytesPerEntry(Dictionary used) {
        return measuresLongest
                ? used.longest()
                : Objects.requireNonNull(dictionaryHeader).getUncompressed_page_size() / Math.max(1, used.size());
    }

    /** Writers hardly ever return to a dictionary that they gave up, so it is let go, and fetched again if so. */
    private @Nullable Dictionary dictionaryFor(PageHeader header, boolean open) throws IOException {
        if (!DataPage.usesDictionary(header)) {
            retireDictionary();
            if (open) {
                release(entriesFetched);
            }
        } else if (dictionary == null && dictionaryHeader != null) {
            admit(dictionaryHeader);
            byte[] stored = file.read(dictionaryPosition, dictionaryHeader.getCompressed_page_size());
            keepDictionary(new StoredPage(dictionaryHeader, ByteBuffer.wrap(stored), codec, column), open);
        }
        return dictionary;
    }

    private void keepDictionary(StoredPage page, boolean open) {
        dictionary = new Dictionary(page);
        file.memory().reserve(dictionary.memoryForIndex());
        dictionaryMemory = expandedAndStored(page.header()) + dictionary.memoryForIndex();
        if (open || measuresLongest) {
            dictionary.open();
            file.memory().release(page.header().getCompressed_page_size());
            dictionaryMemory -= page.header().getCompressed_page_size();
        }
    }

    private void retireDictionary() {
        if (dictionary != null) {
            charges.add(new Charge(dictionaryMemory, entriesFetched));
            dictionary = null;
        }
    }
}
