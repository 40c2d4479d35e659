package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as bytes, remembering what the last one shared with its neighbours. Belongs to one thread. */
@SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a look-up.
public final class RowEncoder {
    private static final int MAX_INLINE_DOCUMENT = 1024;

    private final RowCodec codec;
    private @Nullable SourceFile file;
    private int fileNumber;
    private @Nullable List<String> names;
    private int namesNumber;
    private Document document = Document.PLAIN;
    private byte[] documentBytes = {};

    RowEncoder(RowCodec codec) {
        this.codec = codec;
    }

    public void write(ByteBuilder out, Row row) {
        ValueEncoder.writeAll(out, row.values());
        Origin origin = row.origin();
        if (origin == Origin.NONE && row.carried().isEmpty()) {
            Bytes.appendVarint(out, Tags.BARE_ROW);
            return;
        }
        writeCarried(out, row.carried());
        writeFile(out, origin.file());
        Bytes.appendVarint(out, origin.row());
        Bytes.appendSigned(out, origin.line() - origin.row());
        if (origin.place() != 0) {
            Bytes.appendVarint(out.append(Tags.PLACE), origin.place());
        }
        writeDocument(out, origin.document());
    }

    private void writeCarried(ByteBuilder out, Carried carried) {
        Bytes.appendVarint(out, carried.values().length + 1L);
        if (carried.isEmpty()) {
            return;
        }
        for (Value value : carried.values()) {
            ValueEncoder.write(out, value);
        }
        if (carried.names() != names) {
            names = carried.names();
            namesNumber = codec.carriedNames.numberOf(names);
        }
        Bytes.appendVarint(out, namesNumber);
        if (namesNumber == SharedTable.INLINE) {
            Bytes.appendVarint(out, carried.names().size());
            for (String name : carried.names()) {
                ValueEncoder.writeName(out, name);
            }
        }
    }

    private void writeFile(ByteBuilder out, SourceFile next) {
        if (next != file) {
            file = next;
            fileNumber = codec.files.numberOf(next);
        }
        Bytes.appendVarint(out, fileNumber);
        if (fileNumber == SharedTable.INLINE) {
            Bytes.appendSigned(out, next.id());
            ValueEncoder.writeName(out, next.source());
            ValueEncoder.writeName(out, next.name());
            Bytes.appendVarint(out, next.rowsBefore());
        }
    }

    private void writeDocument(ByteBuilder out, Document next) {
        if (next == Document.PLAIN) {
            out.append(Tags.PLAIN_DOCUMENT);
            return;
        }
        if (next != document) {
            documentBytes = encode(next);
            document = next;
        }
        out.append(documentBytes);
    }

    private byte[] encode(Document next) {
        ByteBuilder out = new ByteBuilder();
        DocumentStore.Stored stored = codec.documents.find(next);
        if (stored == null) {
            byte[] encoded = DocumentStore.encode(next);
            if (encoded.length <= MAX_INLINE_DOCUMENT) {
                ValueEncoder.writeBytes(out.append(Tags.INLINE_DOCUMENT), encoded);
                return out.toByteArray();
            }
            stored = codec.documents.put(next, encoded);
        }
        Bytes.appendVarint(out.append(Tags.STORED_DOCUMENT), stored.position());
        Bytes.appendVarint(out, stored.length());
        return out.toByteArray();
    }
}
