package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.records.TaggedLines;
import dev.clinker.format.schema.OnUnmapped;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Objects;

/** Walks the records of one chunk, and finds their fields. Belongs to one thread. */
final class FixedLines implements TaggedLines {
    private final TextChunk chunk;
    private final FixedFile file;
    private final Ruler ruler;
    private final boolean trimsByDefault;
    private final boolean dropsSurplus;
    private RecordLayout layout;
    private boolean cutInCharacter;
    /** Where the record is in the chunk. */
    private int recordStart;
    private int recordEnd;
    private int next;
    private long line;

    FixedLines(TextChunk chunk, FixedFile file) {
        this.chunk = chunk;
        this.file = file;
        this.ruler = file.rulerForChunk();
        this.trimsByDefault = file.plan().options().spellings().trim();
        this.dropsSurplus = file.plan().shapes().undeclared().mode() == OnUnmapped.DROP;
        this.layout = file.plan().layouts().getFirst();
        this.next = chunk.start();
        this.line = chunk.firstLine() - 1;
    }

    @Override
    public boolean advance() {
        RecordBounds bounds = file.bounds();
        while (next < chunk.end()) {
            int start = next;
            int end = bounds.findEnd(chunk.bytes(), start, chunk.end());
            next = bounds.startAfter(chunk.bytes(), end, chunk.end());
            line++;
            if (!bounds.isBlank(chunk.bytes(), start, end)) {
                measure(start, end);
                if (!isFilling()) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public long line() {
        return line;
    }

    /** Of the record, in the chunk's bytes. */
    int length() {
        return recordEnd - recordStart;
    }

    @Override
    public StringValue tag() {
        FixedReadPlan.Tags tags = Objects.requireNonNull(file.plan().tags());
        return StringValue.slice(ruler.bytes, ruler.nearOffset(tags.start()), ruler.nearOffset(tags.end()));
    }

    @Override
    public void select(int type) {
        layout = file.plan().layouts().get(type);
    }

    @Override
    public void check() {
        if (cutInCharacter) {
            throw malformed("under `unit: bytes`, the record starts or ends inside a character");
        }
        if (ruler.length < layout.length() && file.unitInDoubt() && lengthInBytes() == layout.length()) {
            throw malformed("the line fills the layout's " + layout.length() + " positions in bytes, but has only "
                    + ruler.length + " characters; set `unit` to `bytes` or `chars` to say which they count");
        }
        int layoutEnd = ruler.nearOffset(layout.length());
        if (!dropsSurplus && !Spaces.isBlank(ruler.bytes, layoutEnd, ruler.end)) {
            StringValue surplus = StringValue.slice(ruler.bytes, layoutEnd, ruler.end).detached();
            throw malformed(ValueText.quote(surplus) + " stands past the layout's " + layout.length() + " positions; "
                    + "check each column's `width` and the `line_separator`, or write `on_unmapped: drop` to discard "
                    + "such text").withValue(surplus);
        }
    }

    @Override
    public Value convert(int cell, Converter converter) {
        Field field = layout.fields().get(cell);
        if (field.isPacked()) {
            return convertPacked(cell, converter);
        }
        int from = ruler.offset(field.start());
        int to = ruler.offset(field.end());
        if (from < 0 || to < 0) {
            throw malformed(cell, "under `unit: bytes`, it starts or ends inside a character");
        }
        boolean endsInside = ruler.length > field.start() && ruler.length < field.end();
        if (endsInside && field.mustBeWhole() && !Spaces.isBlank(ruler.bytes, from, to)) {
            throw malformed(cell, "the line ends inside it, so " + ValueText.quote(asRead(cell)) + " may be cut "
                    + "short; if such values are meant, give the column `justify: left`");
        }
        if (field.isCoded()) {
            return convertCoded(cell, converter);
        }
        try {
            return convertText(cell, converter, from, to, endsInside);
        } catch (RecordFailure failure) {
            if (field.isNumber() && file.numbers().isOverpunched(Spaces.trim(asRead(cell)).toString())) {
                throw notANumber(cell, "a plain number; if its last character holds the sign, as on a mainframe, give "
                        + "the column `digits: zoned`");
            }
            throw failure;
        }
    }

    /** Tuned: plain text that the record holds in full goes straight into the vector. */
    @Override
    public void convert(int cell, Converter converter, Vector out, int row) {
        Field field = layout.fields().get(cell);
        int from = ruler.offset(field.start());
        int to = ruler.offset(field.end());
        if (from < 0 || to < 0 || ruler.length < field.end() || field.isCoded() || !trims(converter)) {
            out.set(row, convert(cell, converter));
            return;
        }
        byte[] bytes = ruler.bytes;
        converter.text(bytes, field.textStart(bytes, from, to), field.textEnd(bytes, from, to), out, row);
    }

    private boolean trims(Converter converter) {
        return Objects.requireNonNullElse(converter.column().trim(), trimsByDefault);
    }

    private Value convertText(int cell, Converter converter, int from, int to, boolean endsInside) {
        Field field = layout.fields().get(cell);
        if (trims(converter)) {
            return converter.text(ruler.bytes, field.textStart(ruler.bytes, from, to),
                    field.textEnd(ruler.bytes, from, to));
        }
        return endsInside
                ? converter.value(StringValue.of(asRead(cell) + " ".repeat(field.end() - ruler.length)))
                : converter.text(ruler.bytes, from, to);
    }

    private Value convertCoded(int cell, Converter converter) {
        Field field = layout.fields().get(cell);
        StringValue padded = asRead(cell);
        String text = Spaces.trim(StringValue.slice(padded.bytes(),
                field.textStart(padded.bytes(), padded.start(), padded.end()),
                field.textEnd(padded.bytes(), padded.start(), padded.end()))).toString();
        if (text.isEmpty()
                || (converter.column().type().nullable()
                        && file.plan().options().spellings().nullValues().contains(text))) {
            return converter.value(StringValue.EMPTY);
        }
        StringValue number = field.isZoned()
                ? file.numbers().readZoned(text, field.impliedPlaces())
                : MainframeNumbers.readImplied(text, field.impliedPlaces());
        if (number == null) {
            throw notANumber(cell, field.isZoned()
                    ? "a `zoned` number, which is digits of which the last may be overpunched"
                    : "only digits and a sign, as `implied_places` needs; an overpunched sign needs `digits: zoned`");
        }
        return converter.number(number.bytes(), number.start(), number.end());
    }

    private Value convertPacked(int cell, Converter converter) {
        Field field = layout.fields().get(cell);
        int from = byteAt(field.start());
        int to = byteAt(field.end());
        if (Objects.requireNonNull(file.packed()).isEmpty(chunk.bytes(), from, to)) {
            return converter.value(StringValue.EMPTY);
        }
        StringValue number = MainframeNumbers.readPacked(chunk.bytes(), from, to, field.impliedPlaces());
        if (number == null || to - from < field.width()) {
            throw notANumber(cell, "a `packed` number of " + field.width() + " bytes; check the layout, and that the "
                    + "file was not converted to another charset");
        }
        return converter.number(number.bytes(), number.start(), number.end());
    }

    private int byteAt(int position) {
        return recordStart + Math.min(position, recordEnd - recordStart);
    }

    /** A packed field is given in hexadecimal. */
    @Override
    public StringValue asRead(int cell) {
        Field field = layout.fields().get(cell);
        if (field.isPacked()) {
            return StringValue.of(
                    HexFormat.of().withUpperCase().formatHex(chunk.bytes(), byteAt(field.start()),
                            byteAt(field.end())));
        }
        return StringValue.slice(ruler.bytes, ruler.nearOffset(field.start()), ruler.nearOffset(field.end()));
    }

    private boolean isFilling() {
        FillerLines fill = file.plan().options().fill();
        return fill != null && fill.makesUp(ruler.bytes, ruler.start, ruler.end) && ruler.length >= file.longest();
    }

    private void measure(int start, int end) {
        recordStart = start;
        recordEnd = end;
        PackedRecords packed = file.packed();
        Ruler.Text text = packed == null ? ruler.measure(chunk.bytes(), start, end) : measureText(packed);
        cutInCharacter = text == Ruler.Text.CUT;
        if (text == Ruler.Text.UNDECODABLE || (cutInCharacter && file.hasLines())) {
            throw Utf8.undecodable(file.charset(), line);
        }
        if (!file.hasLines() && ruler.length < file.longest()) {
            String advice = file.unitInDoubt() ? "`unit` and `line_separator`" : "`line_separator`";
            throw new BadFile("the file ends inside record " + line + ", after " + ruler.length + " of its "
                    + file.longest() + " positions; if it is not cut off, check the layout, " + advice, line);
        }
    }

    private Ruler.Text measureText(PackedRecords packed) {
        byte[] text = packed.text(chunk.bytes(), recordStart, recordEnd);
        return text == null ? Ruler.Text.UNDECODABLE : ruler.measure(text, 0, text.length);
    }

    private RecordFailure notANumber(int cell, String expected) {
        return failure(Category.TYPE_COERCION_FAILURE, cell, ValueText.quote(asRead(cell)) + " is not " + expected);
    }

    private int lengthInBytes() {
        int length = ruler.end - ruler.start;
        Charset charset = file.charset();
        return charset.equals(UTF_8) || !charset.canEncode()
                ? length
                : new String(ruler.bytes, ruler.start, length, UTF_8).getBytes(charset).length;
    }

    private RecordFailure malformed(int cell, String problem) {
        return failure(Category.MALFORMED_RECORD, cell, problem);
    }

    private RecordFailure failure(Category category, int cell, String problem) {
        Field field = layout.fields().get(cell);
        return new RecordFailure(category, "column `" + field.name() + "`: " + problem)
                .inField(field.name())
                .withValue(asRead(cell))
                .at(field.column().span());
    }

    private static RecordFailure malformed(String message) {
        return new RecordFailure(Category.MALFORMED_RECORD, message);
    }
}
