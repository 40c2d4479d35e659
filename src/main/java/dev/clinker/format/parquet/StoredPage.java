package dev.clinker.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** A page as the file has it. */
record StoredPage(PageHeader header, ByteBuffer bytes, CompressionCodec codec, Element.Scalar column) {

    static int checksum(ByteBuffer stored) {
        CRC32 checksum = new CRC32();
        checksum.update(stored.duplicate());
        return (int) checksum.getValue();
    }

    /** Its content, once any checksum has been verified. The levels of a second-version page are never compressed. */
    ByteBuffer expand() {
        if (header.isSetCrc() && checksum(bytes) != header.getCrc()) {
            throw column.damaged("has a page with a wrong checksum");
        }
        ByteBuffer plain = ValueEncodings.allocate(header.getUncompressed_page_size());
        ByteBuffer rest = bytes.duplicate();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (second != null) {
            int levels = second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
            plain.put(rest.slice(0, levels));
            rest.position(levels);
        }
        boolean compressed = rest.hasRemaining() && (second == null || second.isIs_compressed());
        try {
            Codecs.expand(compressed ? codec : CompressionCodec.UNCOMPRESSED, rest, plain);
        } catch (IOException undecodable) {
            throw column.damaged("has a page that cannot be expanded");
        }
        return plain.rewind();
    }
}
