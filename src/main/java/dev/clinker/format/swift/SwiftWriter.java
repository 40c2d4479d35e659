package dev.clinker.format.swift;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateValue;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a field for each row, and a message for each run of rows from one frame. */
final class SwiftWriter implements FormatWriter {
    static final List<String> COLUMNS = List.of("block", "tag", "value");

    static final String LINE_END = "\r\n";
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");
    private static final int CENTURY_DIGITS = 2;
    /** The types with a field 20 for each item, and those such as MT195 that may copy the fields of another message. */
    private static final Pattern REPEATS_REFERENCE = Pattern.compile("20[134]|41[02]|42[02]|430|45[06]|559|\\d9\\d");

    private final SwiftOutput options;
    private final RowFields<Slots> fields;
    private final SegmentOutput output;
    /** Of the open message. */
    private @Nullable Frame frame;
    private MapValue sections = MapValue.EMPTY;
    /** Where its field 20 came from, once it has one. */
    private @Nullable Origin reference;

    SwiftWriter(SwiftOutput options, WriteContext context) {
        this.options = options;
        this.fields = new RowFields<>("swift", COLUMNS::contains, context.columns(), Slots::of);
        this.output = new SegmentOutput(context.out(), options.charset());
    }

    private record Slots(int block, int tag, int value) {
        static Slots of(List<String> names) {
            return new Slots(names.indexOf("block"), names.indexOf("tag"), names.indexOf("value"));
        }
    }

    @Override
    public void write(Row row) throws IOException {
        Slots slots = fields.slots(row);
        String tag = tag(RowFields.get(row, slots.tag()));
        String block = ItemText.of(RowFields.get(row, slots.block()), ',', tag);
        if (!block.isEmpty() && !block.equals("4")) {
            throw new BadFile("field `" + tag + "` has the `block` " + ValueText.quote(block) + ", but rows go in "
                    + "block 4; the output's options give the other blocks").inRow();
        }
        String field = field(tag, RowFields.get(row, slots.value()));
        Frame next = Frame.of(row.origin());
        if (!next.equals(frame)) {
            if (frame != null) {
                endMessage();
                output.write(tag, LINE_END);
            }
            frame = next;
            sections = row.origin().document().sections();
            reference = null;
            beginMessage();
        }
        if (tag.equals("20")) {
            checkReference(row.origin());
        }
        output.write(tag, field);
    }

    @Override
    public void finish() throws IOException {
        if (frame == null) {
            beginMessage();
        }
        endMessage();
    }

    /** A second field 20 mostly starts another payment, unless the message had both when it was read. */
    private void checkReference(Origin origin) {
        Origin first = reference;
        reference = origin;
        if (first == null || (origin.document().message() > 0 && origin.row() != first.row()
                && origin.file().equals(first.file()) && origin.document().message() == first.document().message())) {
            return;
        }
        String type = BlockPaths.messageType(Objects.toString(options.text(HeaderBlock.APP_HEADER, sections), ""));
        if (!type.isEmpty() && !REPEATS_REFERENCE.matcher(type).matches()) {
            throw new BadFile("the rows give a second field `20` to one MT" + type + ", which has one; all rows of a "
                    + "file become one message, so give each message a file of its own");
        }
    }

    private void beginMessage() throws IOException {
        writeBlock(HeaderBlock.BASIC_HEADER);
        writeBlock(HeaderBlock.APP_HEADER);
        writeBlock(HeaderBlock.USER_HEADER);
        output.write(HeaderBlock.id(HeaderBlock.TEXT), "{4:" + LINE_END);
    }

    private void endMessage() throws IOException {
        output.write(HeaderBlock.id(HeaderBlock.TEXT), "-}");
        writeBlock(HeaderBlock.TRAILER);
    }

    private void writeBlock(HeaderBlock block) throws IOException {
        String text = options.text(block, sections);
        if (text == null) {
            return;
        }
        if (!HeaderBlock.isBalanced(text)) {
            throw new BadFile("the braces in block " + block.number() + ", " + ValueText.quote(text)
                    + ", do not pair up");
        }
        output.write(block.id(), "{" + block.number() + ":" + text + "}");
    }

    private static String tag(Value value) {
        if (value instanceof NullValue) {
            throw new BadFile("a row has no `tag`, so it cannot become a field").inRow();
        }
        String tag = ItemText.of(value, ',', "tag");
        if (!FieldTags.isWellFormed(tag)) {
            throw new BadFile("the `tag` " + ValueText.quote(tag) + " is not two digits and perhaps a capital").inRow();
        }
        return tag;
    }

    /** The format has no escapes, so text that a reader would take for structure cannot be written. */
    static String field(String tag, Value value) {
        String text = ItemText.of(value, ',', tag).substring(value instanceof DateValue ? CENTURY_DIGITS : 0);
        String[] lines = LINE_BREAK.split(text, -1);
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i];
            boolean startsStructure = i > 0 && (FieldTags.startsField(line) || line.startsWith("-}"));
            if (startsStructure || BlockForm.opensText(new ByteBuilder().append(line))
                    || line.chars().anyMatch(SwiftText::isSkipped)) {
                throw new BadFile("field `" + tag + "` holds the line " + ValueText.quote(line) + ", which would be "
                        + "read as part of the message's structure").inRow();
            }
        }
        return ":" + tag + ":" + String.join(LINE_END, lines) + LINE_END;
    }
}
