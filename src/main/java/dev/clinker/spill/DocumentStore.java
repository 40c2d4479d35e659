package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Document;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The documents that are too large to repeat in each of their rows, in a scratch file, with the latest few at hand. Any
 * thread may use it.
 */
final class DocumentStore {
    private static final int MAX_RECENT = 64;
    private static final int MAX_RECENT_BYTES = 1 << 20;

    private final SpillFile file;
    private final Deque<Stored> recent = new ArrayDeque<>();
    private long recentBytes;

    record Stored(Document document, long position, int length) {}

    DocumentStore(SpillFile file) {
        this.file = file;
    }

    static byte[] encode(Document document) {
        ByteBuilder out = new ByteBuilder(256);
        Bytes.appendVarint(out, document.number());
        Bytes.appendVarint(out, document.frame());
        Bytes.appendVarint(out, document.message());
        ValueEncoder.writeMap(out, document.sections(), 0);
        return out.toByteArray();
    }

    static Document decode(byte[] encoded) {
        ValueDecoder in = new ValueDecoder(encoded, 0);
        return new Document(in.readVarint(), in.readVarint(), in.readVarint(), in.readMap());
    }

    /** Where this very instance is, if it was stored or read lately. */
    @SuppressWarnings("ReferenceEquality") // Comparing contents would cost as much as encoding them.
    synchronized @Nullable Stored find(Document document) {
        for (Stored stored : recent) {
            if (stored.document() == document) {
                return stored;
            }
        }
        return null;
    }

    synchronized Stored put(Document document, byte[] encoded) {
        long position = file.size();
        file.append(List.of(Block.of(encoded)));
        return remember(new Stored(document, position, encoded.length));
    }

    synchronized Stored get(long position, int length) {
        for (Stored stored : recent) {
            if (stored.position() == position) {
                return stored;
            }
        }
        return remember(new Stored(decode(file.read(position, length)), position, length));
    }

    private Stored remember(Stored stored) {
        // Two always stay, so that the rows of two sources can alternate.
        while (recent.size() >= MAX_RECENT || (recent.size() > 1 && recentBytes > MAX_RECENT_BYTES)) {
            recentBytes -= recent.removeLast().length();
        }
        recent.addFirst(stored);
        recentBytes += stored.length();
        return stored;
    }
}
