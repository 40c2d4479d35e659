package dev.clinker.engine.reject;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonText;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Writes every reject of a job as a line of JSON, in whole lines only. */
final class RejectLog {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final OutputStream out;
    private final ByteBuilder lines = new ByteBuilder();
    private int waiting;
    private long written;

    RejectLog(OutputStream out) {
        this.out = out;
    }

    void add(RejectEntry reject) {
        JsonText.COMPACT.append(lines, describe(reject));
        lines.append('\n');
        waiting++;
        if (lines.length() >= BUFFER_BYTES) {
            try {
                flush();
            } catch (IOException fault) {
                throw new UncheckedIOException(fault);
            }
        }
    }

    void flush() throws IOException {
        try {
            lines.writeTo(out);
            out.flush();
            written += waiting;
        } finally {
            lines.clear();
            waiting = 0;
        }
    }

    /** How many lines have been flushed. */
    long written() {
        return written;
    }

    private static MapValue describe(RejectEntry reject) {
        Origin origin = reject.origin();
        SequencedMap<String, Value> line = new LinkedHashMap<>();
        line.put("node", text(reject.node().node().name()));
        line.put("category", text(reject.category().id()));
        line.put("message", text(reject.message()));
        line.put("file", text(origin.file().exists() ? origin.file().name() : null));
        line.put("row", position(origin.row()));
        line.put("line", position(origin.line()));
        line.put("field", reject.field());
        line.put("value", reject.value());
        line.put("record", mapOf(reject.fields()));
        return new MapValue(line);
    }

    private static MapValue mapOf(Carried fields) {
        SequencedMap<String, Value> entries = new LinkedHashMap<>();
        for (int i = 0; i < fields.values().length; i++) {
            entries.put(fields.names().get(i), fields.values()[i]);
        }
        return new MapValue(entries);
    }

    private static Value text(@Nullable String text) {
        return text == null ? Value.NULL : StringValue.of(text);
    }

    private static Value position(long number) {
        return number > 0 ? new IntValue(number) : Value.NULL;
    }
}
