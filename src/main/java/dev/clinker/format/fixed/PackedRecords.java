package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.StringValue;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file with packed numbers, found in the file's own bytes. Those numbers are not text: any of their
 * bytes may look like a space or a line end, or fail to decode. Immutable.
 */
final class PackedRecords implements RecordBounds {
    private final FixedReadPlan plan;
    private final Charset charset;
    /** What a ruler expects the rest of a record to have been decoded with. */
    private final Charset readAs;
    private final int longest;
    private final byte space;
    /** The character that each byte is by itself. */
    private final char[] characters = new char[256];
    private final List<List<Field>> packedByType;

    PackedRecords(FixedReadPlan plan, Charset charset) {
        this.plan = plan;
        this.charset = charset;
        this.readAs = plan.readAs(charset);
        this.longest = plan.longest();
        this.space = " ".getBytes(RawRuler.carrierOf(charset))[0];
        this.packedByType = plan.layouts().stream()
                .map(layout -> layout.fields().stream().filter(Field::isPacked).toList())
                .toList();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = new String(new byte[]{(byte) i}, RawRuler.carrierOf(charset)).charAt(0);
        }
    }

    @Override
    public int findEnd(byte[] bytes, int start, int limit) {
        if (!plan.options().geometry().hasLines()) {
            return start + Math.min(longest, limit - start);
        }
        int at = start;
        while (at < limit && (!isLineEnd(bytes[at]) || isInNumber(bytes, start, at))) {
            at++;
        }
        return at;
    }

    @Override
    public int startAfter(byte[] bytes, int end, int limit) {
        if (end == limit || !plan.options().geometry().hasLines()) {
            return end;
        }
        boolean crlf = end + 1 < limit && character(bytes[end]) == '\r' && character(bytes[end + 1]) == '\n';
        return end + (crlf ? 2 : 1);
    }

    @Override
    public boolean holdsOnlyText() {
        return false;
    }

    /**
     * As in {@link FixedFile.FixedLengthBounds}, a short record of spaces is not skipped, but a final line end or
     * Ctrl-Z is.
     */
    @Override
    public boolean isBlank(byte[] bytes, int start, int end) {
        if (longest > 1 && end - start == 1 && bytes[start] == CTRL_Z) {
            return true;
        }
        boolean whole = plan.options().geometry().hasLines() || end - start == longest;
        for (int at = start; at < end; at++) {
            if (whole ? bytes[at] != space : !isLineEnd(bytes[at]) || end - start > "\r\n".length()) {
                return false;
            }
        }
        return true;
    }

    /** Whether a packed field holds no value: only spaces, or only the zero bytes that COBOL calls low values. */
    boolean isEmpty(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != bytes[from]) {
                return false;
            }
        }
        return from == to || bytes[from] == space || bytes[from] == 0;
    }

    /** The record as a {@link TextInput} would show it, with spaces for its numbers; null if it does not decode. */
    byte @Nullable [] text(byte[] bytes, int start, int end) {
        byte[] text = Arrays.copyOfRange(bytes, start, end);
        for (Field field : packedFields(bytes, start, end)) {
            Arrays.fill(text, Math.min(field.start(), text.length), Math.min(field.end(), text.length), space);
        }
        if (readAs.equals(UTF_8)) {
            return text;
        }
        String decoded = new String(text, readAs);
        return decoded.indexOf('\uFFFD') < 0 ? decoded.getBytes(UTF_8) : null;
    }

    /**
     * Whether the byte is part of a well-formed number. This looks past the limit of a search, so that the answer does
     * not depend on where a chunk ends.
     */
    private boolean isInNumber(byte[] bytes, int start, int at) {
        for (Field field : packedFields(bytes, start, bytes.length)) {
            if (at >= start + field.start() && at < start + field.end()) {
                boolean moreToCome = field.end() > bytes.length - start;
                return moreToCome || MainframeNumbers.isPacked(bytes, start + field.start(), start + field.end());
            }
        }
        return false;
    }

    /** Those of the record's type; none if its tag is unknown. */
    private List<Field> packedFields(byte[] bytes, int start, int end) {
        FixedReadPlan.Tags tags = plan.tags();
        if (tags == null) {
            return packedByType.getFirst();
        }
        int from = Math.min(tags.start(), end - start);
        String tag = new String(bytes, start + from, Math.min(tags.end(), end - start) - from, charset);
        int type = tags.types().indexOf(Spaces.trim(StringValue.of(tag)));
        return type < 0 ? List.of() : packedByType.get(type);
    }

    private boolean isLineEnd(byte candidate) {
        return character(candidate) == '\n' || character(candidate) == '\r';
    }

    private char character(byte encoded) {
        return characters[encoded & 0xFF];
    }
}
