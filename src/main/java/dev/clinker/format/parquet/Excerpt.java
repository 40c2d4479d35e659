package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Copies some of a page's entries to a small page that needs no dictionary, so that both can be let go. */
final class Excerpt {
    private Excerpt() {}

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
        for (int entry = 0; entry < page.entries() && 2L * definitions.length() + values.length() < bytes; entry++) {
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
            RunEncoder.appendLevels(repetitions, column.repetition(), content);
        }
        if (column.present() > 0) {
            RunEncoder.appendLevels(definitions, column.present(), content);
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
