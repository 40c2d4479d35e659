package dev.clinker.spill;

import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link RowEncoder} of the same job wrote. Strings are slices of the array, which must not change
 * afterwards. Belongs to one thread.
 */
public final class RowDecoder {
    private final RowCodec codec;
    private final ValueDecoder in = new ValueDecoder(Block.EMPTY.bytes(), 0);
    private SourceFile file = SourceFile.NONE;
    private int fileNumber = SharedTable.INLINE;
    private List<String> names = List.of();
    private int namesNumber = SharedTable.INLINE;
    private Document inlineDocument = Document.PLAIN;
    private byte[] inlineBytes = {};
    private DocumentStore.@Nullable Stored stored;

    RowDecoder(RowCodec codec) {
        this.codec = codec;
    }

    public Row read(byte[] bytes, int start) {
        in.moveTo(bytes, start);
        Value[] values = in.readAll();
        int head = in.readCount();
        if (head == Tags.BARE_ROW) {
            return Row.of(values);
        }
        Carried carried = readCarried(head - 1);
        SourceFile source = readFile();
        long row = in.readVarint();
        long line = row + in.readLong();
        long place = 0;
        if (bytes[in.position()] == Tags.PLACE) {
            in.skip(1);
            place = in.readVarint();
        }
        return new Row(values, carried, new Origin(source, row, line, readDocument(bytes), place));
    }

    /** Just past the row that was last read. */
    public int position() {
        return in.position();
    }

    private Carried readCarried(int count) {
        if (count == 0) {
            return Carried.NONE;
        }
        Value[] values = new Value[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.read();
        }
        int number = in.readCount();
        if (number == SharedTable.INLINE) {
            List<String> inline = readNames();
            names = inline.equals(names) ? names : inline;
        } else if (number != namesNumber) {
            names = codec.carriedNames.get(number);
        }
        namesNumber = number;
        return new Carried(names, values);
    }

    private List<String> readNames() {
        String[] inline = new String[in.readCount()];
        for (int i = 0; i < inline.length; i++) {
            inline[i] = in.readName();
        }
        return List.of(inline);
    }

    private SourceFile readFile() {
        int number = in.readCount();
        if (number == SharedTable.INLINE) {
            SourceFile inline = new SourceFile((int) in.readLong(), in.readName(), in.readName(), in.readVarint());
            file = inline.equals(file) ? file : inline;
        } else if (number != fileNumber) {
            file = codec.files.get(number);
        }
        fileNumber = number;
        return file;
    }

    private Document readDocument(byte[] bytes) {
        int tag = in.readByte();
        if (tag == Tags.PLAIN_DOCUMENT) {
            return Document.PLAIN;
        }
        return tag == Tags.INLINE_DOCUMENT ? readInlineDocument(bytes) : readStoredDocument();
    }

    private Document readInlineDocument(byte[] bytes) {
        int length = in.readCount();
        int start = in.skip(length);
        if (!Arrays.equals(inlineBytes, 0, inlineBytes.length, bytes, start, start + length)) {
            inlineBytes = Arrays.copyOfRange(bytes, start, start + length);
            inlineDocument = DocumentStore.decode(inlineBytes);
        }
        return inlineDocument;
    }

    private Document readStoredDocument() {
        long position = in.readVarint();
        int length = in.readCount();
        if (stored == null || stored.position() != position) {
            stored = codec.documents.get(position, length);
        }
        return stored.document();
    }
}
