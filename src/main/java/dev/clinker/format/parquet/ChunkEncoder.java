package dev.clinker.format.parquet;

import dev.clinker.record.ByteBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Encodes and compresses the pages of one column chunk, in order. One thread at a time may use it. */
final class ChunkEncoder {
    private final WrittenColumn column;
    private final Storage storage;
    private final ChunkStatistics statistics;
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private @Nullable DictionaryEncoder dictionary;
    private byte[] dictionaryPage = {};
    private long entries;
    private long plainBytes;
    private long storedBytes;

    ChunkEncoder(WrittenColumn column, int dictionaryBytes) {
        this.column = column;
        this.storage = column.storage();
        this.statistics = new ChunkStatistics(storage);
        this.dictionary = storage == Storage.BOOLEAN ? null : new DictionaryEncoder(storage, dictionaryBytes);
    }

    /** The page as it stands in the file. */
    byte[] encode(PageBuffer page) throws IOException {
        int count = page.definitions.length();
        ByteBuilder content = new ByteBuilder(count);
        if (column.isList()) {
            RunEncoder.appendLevels(page.repetitions, 1, content);
        }
        int present = column.isList() ? PageBuffer.ITEM : PageBuffer.PRESENT;
        RunEncoder.appendLevels(page.definitions, present, content);
        int values = 0;
        for (int i = 0; i < count; i++) {
            values += page.definitions.array()[i] == present ? 1 : 0;
        }
        statistics.addNulls(count - values);
        entries += count;

        Encoding encoding = appendValues(page.values, values, content);
        encodings.add(encoding);
        return compress(new PageHeader().setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)), content);
    }

    private Encoding appendValues(ByteBuilder values, int count, ByteBuilder content) throws IOException {
        byte[] bytes = values.reserve(Long.BYTES);
        if (dictionary != null && count > 0) {
            int[] indexes = new int[count];
            if (dictionary.encode(bytes, values.length(), indexes)) {
                int width = Math.max(1, Runs.widthOf(dictionary.size() - 1));
                RunEncoder.append(indexes, count, width, content.append(width));
                return Encoding.PLAIN_DICTIONARY;
            }
            endDictionary();
        }
        statistics.add(bytes, 0, values.length());
        if (storage == Storage.BOOLEAN) {
            RunEncoder.appendBits(IntStream.range(0, count).map(i -> bytes[i]).toArray(), 0, count, 1, content);
        } else {
            content.append(bytes, 0, values.length());
        }
        return Encoding.PLAIN;
    }

    /** The page that goes before all others, or no bytes. Later pages do without the dictionary. */
    byte[] endDictionary() throws IOException {
        if (dictionary != null && dictionary.size() > 0) {
            statistics.add(dictionary.entries().array(), 0, dictionary.entries().length());
            dictionaryPage = compress(new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(
                    new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY)), dictionary.entries());
        }
        dictionary = null;
        return dictionaryPage;
    }

    /** Of all its pages so far, before compression. */
    long plainBytes() {
        return plainBytes;
    }

    long memory() {
        return dictionary == null ? dictionaryPage.length : dictionary.memory();
    }

    /** Its entry for the footer, once the dictionary has ended. */
    ColumnChunk toFooter(long position) {
        ColumnMetaData chunk = new ColumnMetaData(storage.inFooter, List.copyOf(encodings), column.path(),
                CompressionCodec.SNAPPY, entries, plainBytes, storedBytes, position + dictionaryPage.length);
        if (dictionaryPage.length > 0) {
            chunk.setDictionary_page_offset(position);
        }
        return new ColumnChunk(0).setMeta_data(chunk.setStatistics(statistics.toFooter()));
    }

    private byte[] compress(PageHeader header, ByteBuilder content) throws IOException {
        byte[] stored = new byte[Snappy.maxCompressedLength(content.length())];
        int length = Snappy.compress(content.array(), 0, content.length(), stored, 0);
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Util.writePageHeader(header.setUncompressed_page_size(content.length()).setCompressed_page_size(length)
                .setCrc(StoredPage.checksum(ByteBuffer.wrap(stored, 0, length))), head);
        byte[] page = Arrays.copyOf(head.toByteArray(), head.size() + length);
        System.arraycopy(stored, 0, page, head.size(), length);
        plainBytes += head.size() + content.length();
        storedBytes += page.length;
        return page;
    }
}
