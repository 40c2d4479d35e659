package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import dev.clinker.batch.Vector;
import dev.clinker.format.text.Utf8;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The values that the pages of a column chunk name by index. They stay in their page's bytes, so an entry costs at most
 * four bytes more. It is expanded when first used, and belongs to whichever thread is decoding the column.
 */
final class Dictionary {
    private final Element.Scalar column;
    private final int size;
    private final int averageLength;
    private @Nullable StoredPage stored;
    private @Nullable PlainValues entries;
    /** Where each byte array ends, after a 0 for where the first one's length stands. */
    private int[] ends = ArrayUtils.EMPTY_INT_ARRAY;
    private int longest;
    private boolean isText;

    Dictionary(StoredPage page) {
        this.column = page.column();
        this.size = required(page.header().getDictionary_page_header()).getNum_values();
        this.averageLength = page.header().getUncompressed_page_size() / Math.max(1, size);
        this.stored = page;
        if (size < 0 || size > (long) page.header().getUncompressed_page_size() * Byte.SIZE) {
            throw column.damaged("has a dictionary of an impossible size");
        }
    }

    /** What it holds once expanded, beside its page. */
    long memoryForIndex() {
        return column.stored() == Type.BYTE_ARRAY ? (long) Integer.BYTES * size : 0;
    }

    int averageLength() {
        return averageLength;
    }

    /** Replaces each index by its value, in the form that {@link PlainValues} gives. */
    void lookUp(long[] values, int from, int to) {
        PlainValues plain = open();
        for (int i = from; i < to; i++) {
            if (values[i] >= size) {
                throw column.damaged("names a value that its dictionary lacks");
            }
        }
        if (column.stored() != Type.BYTE_ARRAY) {
            plain.lookUp(values, from, to);
            return;
        }
        for (int i = from; i < to; i++) {
            int index = (int) values[i];
            values[i] = Vector.slice(ends[index] + Integer.BYTES, ends[index + 1]);
        }
    }

    /** The length of its longest entry. Known once it is {@linkplain #open() open}, as is {@link #isText()}. */
    int longest() {
        return longest;
    }

    /** Whether all its entries are UTF-8. */
    boolean isText() {
        return isText;
    }

    PlainValues open() {
        if (entries == null) {
            entries = new PlainValues(column, Objects.requireNonNull(stored).expand());
            stored = null;
            if (column.stored() == Type.BYTE_ARRAY) {
                index(entries);
            } else {
                entries.requireAtLeast(size);
                longest = column.width();
            }
        }
        return entries;
    }

    private void index(PlainValues plain) {
        ends = new int[size + 1];
        isText = true;
        long[] entry = new long[1];
        for (int i = 0; i < size; i++) {
            plain.read(entry, 0, 1);
            int start = Vector.start(entry[0]);
            int end = Vector.end(entry[0]);
            ends[i + 1] = end;
            longest = Math.max(longest, end - start);
            isText &= Utf8.validUpTo(plain.bytes(), start, end) == end;
        }
    }
}
