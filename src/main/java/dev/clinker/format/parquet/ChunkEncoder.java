package dev.clinker.format.parquet;

import dev.clinker.format.text.Utf8;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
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
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Encodes and compresses the pages of one column chunk, in order. One thread at a time may use it. */
final class ChunkEncoder {
    private final WrittenColumn column;
    private final WrittenType storage;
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
        this.dictionary = storage == WrittenType.BOOLEAN ? null : new DictionaryEncoder(storage, dictionaryBytes);
    }

    /** The page as it stands in the file. */
    byte[] encode(PageBuffer page) throws IOException {
        int count = page.definitions.length();
        ByteBuilder content = new ByteBuilder(count);
        if (column.isList()) {
            RleEncoder.appendLevels(page.repetitions, 1, content);
        }
        int present = column.isList() ? PageBuffer.ITEM : PageBuffer.PRESENT;
        RleEncoder.appendLevels(page.definitions, present, content);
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
                int width = Math.max(1, RleDecoder.widthOf(dictionary.size() - 1));
                RleEncoder.append(indexes, count, width, content.append(width));
                return Encoding.PLAIN_DICTIONARY;
            }
            endDictionary();
        }
        statistics.add(bytes, 0, values.length());
        if (storage == WrittenType.BOOLEAN) {
            RleEncoder.appendBits(IntStream.range(0, count).map(i -> bytes[i]).toArray(), 0, count, 1, content);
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

    /** The least and the greatest value of a column chunk, by which readers skip row groups, and its count of nulls. */
    private static final class ChunkStatistics {
        /** Of a longer string, only the start is kept. */
        private static final int LONGEST = 64;
        private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

        private final WrittenType storage;
        private long nulls;
        /** Of numbers, as longs that are in the same order. */
        private long least = Long.MAX_VALUE;
        private long greatest = Long.MIN_VALUE;
        /** Of strings and wide decimals. One byte more than the longest marks one that was cut. */
        private byte @Nullable [] leastBytes;
        private byte @Nullable [] greatestBytes;

        ChunkStatistics(WrittenType storage) {
            this.storage = storage;
        }

        void addNulls(int count) {
            nulls += count;
        }

        /** @param values as a {@link PageBuffer} holds them, with room for a word after them */
        void add(byte[] values, int from, int to) {
            if (storage.width == 0 || storage.width > Long.BYTES) {
                addBytes(values, from, to);
                return;
            }
            int unused = Byte.SIZE * (Long.BYTES - storage.width);
            for (int at = from; at < to; at += storage.width) {
                long number = ordered((Words.get(values, at) << unused) >> unused);
                least = Math.min(least, number);
                greatest = Math.max(greatest, number);
            }
        }

        /** Its own inverse. A double's bits run backwards below zero. */
        private long ordered(long bits) {
            return storage == WrittenType.DOUBLE && bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        }

        private void addBytes(byte[] values, int from, int to) {
            int at = from;
            while (at < to) {
                int start = storage.width == 0 ? at + Integer.BYTES : at;
                at = storage.endOf(values, at);
                int end = Math.min(at, start + LONGEST + 1);
                if (leastBytes == null || compare(values, start, end, leastBytes) < 0) {
                    leastBytes = Arrays.copyOfRange(values, start, end);
                }
                if (greatestBytes == null || compare(values, start, end, greatestBytes) > 0) {
                    greatestBytes = Arrays.copyOfRange(values, start, end);
                }
            }
        }

        private int compare(byte[] values, int start, int end, byte[] other) {
            if (start < end && other.length > 0 && values[start] != other[0]) {
                return storage == WrittenType.DECIMAL
                        ? Byte.compare(values[start], other[0])
                        : Byte.compareUnsigned(values[start], other[0]);
            }
            return Arrays.compareUnsigned(values, start, end, other, 0, other.length);
        }

        Statistics toFooter() {
            Statistics footer = new Statistics().setNull_count(nulls);
            if (leastBytes != null && greatestBytes != null) {
                byte[] upper = greatestBytes.length > LONGEST ? above(greatestBytes) : greatestBytes;
                return upper.length == 0 && greatestBytes.length > 0
                        ? footer
                        : footer
                                .setMin_value(Arrays.copyOf(leastBytes, wholeCharacters(leastBytes)))
                                .setIs_min_value_exact(leastBytes.length <= LONGEST)
                                .setMax_value(upper)
                                .setIs_max_value_exact(greatestBytes.length <= LONGEST);
            }
            long low = ordered(least);
            long high = ordered(greatest);
            if (least > greatest || (storage == WrittenType.DOUBLE && Double.isNaN(Double.longBitsToDouble(high)))) {
                return footer;
            }
            // The format asks that bounds of zero take in both zeros.
            if (storage == WrittenType.DOUBLE) {
                low = low == 0 ? NEGATIVE_ZERO : low;
                high = high == NEGATIVE_ZERO ? 0 : high;
            }
            return footer.setMin_value(plain(low)).setMax_value(plain(high));
        }

        private byte[] plain(long number) {
            byte[] bytes = new byte[Long.BYTES];
            Words.put(bytes, 0, number);
            return Arrays.copyOf(bytes, storage.width);
        }

        private static int wholeCharacters(byte[] bound) {
            return bound.length > LONGEST ? Utf8.validUpTo(bound, 0, LONGEST) : bound.length;
        }

        /** A short text that is greater than any that starts as this one does; empty if none is found. */
        private static byte[] above(byte[] cut) {
            int length = LONGEST;
            while (length > 0 && (cut[length - 1] < 0 || cut[length - 1] == Byte.MAX_VALUE)) {
                length--;
            }
            byte[] bound = Arrays.copyOf(cut, length);
            if (length > 0) {
                bound[length - 1]++;
            }
            return bound;
        }
    }
}
