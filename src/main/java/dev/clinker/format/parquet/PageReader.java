package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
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
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the pages of one column, and charges the job for what each will hold before anything is expanded. Belongs to
 * the thread that opened the file.
 *
 * <p>A wide file may have more in its pages and dictionaries than the job can hold at once. A column then keeps only an
 * {@link PageSlice}, and fetches its page and dictionary again for the next.
 */
final class PageReader {
    private static final int BYTES_OF_A_PAGE = 512;
    private static final int SMALLEST_BUFFER = 2048;
    private static final int SHARE_FOR_BUFFERS = 16;
    private static final int SHARE_FOR_WHOLE_PAGES = 2;
    private static final int SHARE_FOR_EXCERPTS = 4;
    private static final int SMALLEST_EXCERPT = 4096;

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
    private @Nullable Place dictionaryPlace;
    private long dictionaryMemory;

    private long excerptBytes;
    /** The page that excerpts are being taken from. */
    private @Nullable Place excerpted;
    private int entriesExcerpted;

    /** Where a page's bytes are in the file, so that they can be fetched again. */
    private record Place(PageHeader header, long position) {}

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
            chunks.add(reader.startChunk(group, reader.file.memoryLimit() / columns.size()));
        }
        ChunkBytes.fetchSmall(chunks);
    }

    private ChunkBytes startChunk(RowGroup group, long memoryPerColumn) {
        int bufferSize = Math.clamp(memoryPerColumn / SHARE_FOR_BUFFERS, SMALLEST_BUFFER, ParquetFile.LARGEST_READ);
        excerptBytes = Math.max(memoryPerColumn / SHARE_FOR_EXCERPTS, SMALLEST_EXCERPT);
        if (bytes == null) {
            file.memory().reserve(bufferSize);
        }
        ColumnMetaData chunk = chunkOf(column, group);
        codec = required(chunk.getCodec());
        leftInChunk = chunk.getNum_values();
        dictionaryPlace = null;
        bytes = new ChunkBytes(file, chunk, bufferSize);
        return bytes;
    }

    /** Whether the next page can only be had by {@code next(true)}. */
    boolean isExcerpting() {
        return excerpted != null;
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
        Place place = excerpted == null ? nextDataPage(open) : excerpted;
        Dictionary used = dictionaryFor(place.header(), open);
        long held = file.memory().bytes();
        DataPage page = load(place, used, open);
        long charged = file.memory().bytes() - held;
        boolean tooLarge = open && PageSlice.suits(column)
                && charged + (used == null ? 0 : dictionaryMemory) > excerptBytes
                && file.memory().bytes() > file.memoryLimit() / SHARE_FOR_WHOLE_PAGES;
        if (excerpted != null || tooLarge) {
            page = excerpt(page, place);
            file.memory().release(charged);
            charged = (long) BYTES_OF_A_PAGE + page.bytes().length;
            file.memory().reserve(charged);
        }
        leftInChunk -= page.entries();
        entriesFetched += page.entries();
        charges.add(new Charge(charged, entriesFetched));
        if (!hasNext()) {
            retireDictionary();
        }
        return page;
    }

    /** Reads on to the bytes of the next page that has entries, taking in any dictionary on the way. */
    private Place nextDataPage(boolean open) throws IOException {
        ChunkBytes chunk = Objects.requireNonNull(bytes);
        while (true) {
            Place place = new Place(readHeader(chunk), chunk.position());
            file.countExpansion(place.header().getUncompressed_page_size());
            if (place.header().isSetDictionary_page_header()) {
                retireDictionary();
                dictionaryPlace = place;
                keepDictionary(fetch(place), open);
            } else if (DataPage.entriesOf(place.header()) > 0) {
                return place;
            } else {
                file.memory().release(expandedAndStored(fetch(place).header()));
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

    /** Charges for the page, as it is stored and as it is expanded. */
    private StoredPage fetch(Place place) throws IOException {
        ChunkBytes chunk = Objects.requireNonNull(bytes);
        int length = place.header().getCompressed_page_size();
        file.resources().checkpoint().run();
        file.memory().reserve(expandedAndStored(place.header()));
        ByteBuffer stored = place.position() == chunk.position()
                ? chunk.take(length)
                : ByteBuffer.wrap(file.read(place.position(), length));
        return new StoredPage(place.header(), stored, codec, column);
    }

    private static long expandedAndStored(PageHeader header) {
        return (long) BYTES_OF_A_PAGE + header.getUncompressed_page_size() + header.getCompressed_page_size();
    }

    private DataPage load(Place place, @Nullable Dictionary used, boolean open) throws IOException {
        int expanded = place.header().getUncompressed_page_size();
        long held = file.memory().bytes();
        DataPage page = new DataPage(fetch(place), used);
        Encoding encoding = DataPage.encodingOf(place.header());
        long rewriting = ValueEncodings.memoryFor(encoding, expanded, page.entries());
        file.memory().reserve(rewriting);
        boolean sharesPrefixes = encoding == Encoding.DELTA_BYTE_ARRAY;
        if (open || sharesPrefixes) {
            page.open(rewritten -> {
                file.countExpansion(excerpted == null ? rewritten : 0);
                file.memory().reserve(rewritten);
            });
            long kept = (long) BYTES_OF_A_PAGE + expanded + (rewriting > 0 ? page.bytes().length : 0);
            file.memory().release(Math.max(0, file.memory().bytes() - held - kept));
        }
        if (used == null) {
            bytesPerEntry = (sharesPrefixes ? page.bytes().length : expanded) / page.entries();
        } else {
            bytesPerEntry = measuresLongest ? used.longest() : used.averageLength();
        }
        return page;
    }

    private DataPage excerpt(DataPage whole, Place place) {
        DataPage part = new DataPage(PageSlice.of(whole, column, entriesExcerpted, excerptBytes), null);
        part.open(none -> {});
        bytesPerEntry = part.bytes().length / part.entries();
        entriesExcerpted = (entriesExcerpted + part.entries()) % whole.entries();
        excerpted = entriesExcerpted == 0 ? null : place;
        retireDictionary();
        release(entriesFetched);
        return part;
    }

    /** Writers hardly ever return to a dictionary that they gave up, so it is let go, and fetched again if so. */
    private @Nullable Dictionary dictionaryFor(PageHeader header, boolean open) throws IOException {
        if (!DataPage.usesDictionary(header)) {
            retireDictionary();
            if (open) {
                release(entriesFetched);
            }
        } else if (dictionary == null && dictionaryPlace != null) {
            keepDictionary(fetch(dictionaryPlace), open);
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

    /** Copies some of a page's entries to a small page that needs no dictionary, so that both can be let go. */
    private static final class PageSlice {
        private PageSlice() {}

        /** Booleans take little room as they are, and a level must fit a byte. */
        static boolean suits(Element.Scalar column) {
            return column.stored() != Type.BOOLEAN && column.present() <= Byte.MAX_VALUE;
        }

        /** The entries of an open and unread page from {@code first} on, until they take {@code bytes} or it ends. */
        static StoredPage of(DataPage page, Element.Scalar column, int first, long bytes) {
            ByteBuilder repetitions = new ByteBuilder();
            ByteBuilder definitions = new ByteBuilder();
            ByteBuilder values = new ByteBuilder();
            long[] value = new long[1];
            for (int entry = 0; entry < page.entries()
                    && 2L * definitions.length() + values.length() < bytes; entry++) {
                int repetition = page.repetitions().next();
                int definition = page.definitions().next();
                if (definition == column.present()) {
                    page.read(value, 0, 1);
                }
                if (entry >= first) {
                    repetitions.append(repetition);
                    definitions.append(definition);
                    if (definition == column.present()) {
                        append(value[0], page.bytes(), column, values);
                    }
                }
            }
            ByteBuilder content = new ByteBuilder();
            if (column.repetition() > 0) {
                RleEncoder.appendLevels(repetitions, column.repetition(), content);
            }
            if (column.present() > 0) {
                RleEncoder.appendLevels(definitions, column.present(), content);
            }
            content.append(values.array(), 0, values.length());
            PageHeader header = new PageHeader(PageType.DATA_PAGE, content.length(), content.length())
                    .setData_page_header(
                            new DataPageHeader(definitions.length(), Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
            return new StoredPage(header, ByteBuffer.wrap(content.array(), 0, content.length()),
                    CompressionCodec.UNCOMPRESSED, column);
        }

        private static void append(long value, byte[] bytes, Element.Scalar column, ByteBuilder out) {
            Type stored = column.stored();
            if (stored == Type.BYTE_ARRAY) {
                PlainValues.append(Vector.end(value) - Vector.start(value), Integer.BYTES, out);
            }
            if (stored == Type.BYTE_ARRAY || stored == Type.FIXED_LEN_BYTE_ARRAY || stored == Type.INT96) {
                out.append(bytes, Vector.start(value), Vector.end(value));
            } else {
                PlainValues.append(value, column.width(), out);
            }
        }
    }
}
