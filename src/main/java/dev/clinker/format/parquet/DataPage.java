package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * One page of a column: two levels for each entry, and a value for each that is not null. Nothing is expanded before
 * {@link #open}, so that one thread can fetch it and another do the work.
 */
final class DataPage {
    private final Element.Scalar column;
    private final int entries;
    private final Encoding encoding;
    private final @Nullable Dictionary dictionary;
    private @Nullable StoredPage stored;
    private @Nullable Content content;

    /**
     * @param packed a dictionary's indexes or booleans; null if the values are plain
     * @param plain the page's values or its dictionary's
     */
    private record Content(RleDecoder repetitions, RleDecoder definitions, @Nullable RleDecoder packed,
            PlainValues plain) {}

    /** @param dictionary null unless the page {@link #usesDictionary} */
    DataPage(StoredPage page, @Nullable Dictionary dictionary) {
        this.column = page.column();
        this.entries = entriesOf(page.header());
        this.encoding = encodingOf(page.header());
        this.dictionary = dictionary;
        this.stored = page;
    }

    /** A page of another kind, such as an index, has none. */
    static int entriesOf(PageHeader header) {
        if (header.isSetData_page_header_v2()) {
            return required(header.getData_page_header_v2()).getNum_values();
        }
        return header.isSetData_page_header() ? required(header.getData_page_header()).getNum_values() : 0;
    }

    static Encoding encodingOf(PageHeader header) {
        return required(header.isSetData_page_header_v2()
                ? required(header.getData_page_header_v2()).getEncoding()
                : required(header.getData_page_header()).getEncoding());
    }

    static boolean usesDictionary(PageHeader header) {
        Encoding encoding = encodingOf(header);
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    int entries() {
        return entries;
    }

    @Nullable
    Dictionary dictionary() {
        return dictionary;
    }

    RleDecoder repetitions() {
        return content().repetitions();
    }

    RleDecoder definitions() {
        return content().definitions();
    }

    /** What its values are slices of, if they are not numbers. */
    byte[] bytes() {
        return content().plain().bytes();
    }

    /** Takes the next values, in the form that {@link PlainValues} gives. */
    void read(long[] values, int from, int to) {
        RleDecoder packed = content().packed();
        if (packed == null) {
            content().plain().read(values, from, to);
            return;
        }
        packed.read(values, from, to);
        if (dictionary != null) {
            dictionary.lookUp(values, from, to);
        }
    }

    /** Expands it, unless that has been done. {@code charge} is as in {@link ValueEncodings#toPlain}. */
    void open(LongConsumer charge) {
        if (stored != null) {
            content = split(stored.header(), stored.expand(), charge);
            stored = null;
        }
    }

    private Content content() {
        return Objects.requireNonNull(content);
    }

    private Content split(PageHeader header, ByteBuffer page, LongConsumer charge) {
        DataPageHeaderV2 second = header.getData_page_header_v2();
        RleDecoder repetitions;
        RleDecoder definitions;
        if (second == null) {
            DataPageHeader first = required(header.getData_page_header());
            repetitions = levels(column.repetition(), required(first.getRepetition_level_encoding()), page);
            definitions = levels(column.present(), required(first.getDefinition_level_encoding()), page);
        } else {
            repetitions = RleDecoder.upTo(column.repetition(), page, second.getRepetition_levels_byte_length());
            definitions = RleDecoder.upTo(column.present(), page, second.getDefinition_levels_byte_length());
        }
        if (dictionary != null && page.hasRemaining()) {
            return new Content(repetitions, definitions, new RleDecoder(page.get(), page), dictionary.open());
        }
        if (encoding == Encoding.RLE && column.stored() == Type.BOOLEAN && page.hasRemaining()) {
            return new Content(repetitions, definitions, RleDecoder.upTo(1, page, page.getInt()),
                    new PlainValues(column, page));
        }
        return new Content(repetitions, definitions, null,
                new PlainValues(column, ValueEncodings.toPlain(encoding, page, column, entries, charge)));
    }

    private static RleDecoder levels(int highest, Encoding encoding, ByteBuffer page) {
        if (highest > 0 && encoding != Encoding.RLE) {
            throw ValueEncodings.unsupported(encoding);
        }
        return RleDecoder.upTo(highest, page, highest == 0 ? 0 : page.getInt());
    }
}
