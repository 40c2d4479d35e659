package dev.clinker.format.fixed;

import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.frame.FrameablePlan;
import dev.clinker.format.text.Framing;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * @param layout with its fields from left to right
 * @param defaults for each of those fields, what stands in for a null
 */
record FixedWritePlan(FixedOutput options, RecordLayout layout, List<Value> defaults) implements FrameablePlan {

    @Override
    public String extension() {
        return layout.hasPacked() ? "dat" : "txt";
    }

    @Override
    public String mediaType() {
        return layout.hasPacked() ? "application/octet-stream" : options.text().mediaType("text/plain");
    }

    @Override
    public boolean needsFixedColumns() {
        return false;
    }

    @Override
    public Encoder encoder(Schema columns, Warnings warnings) {
        Encoder encoder = new FixedEncoder(this, columns, warnings);
        return encodesItself() ? encoder : options.text().checking(encoder, columns);
    }

    @Override
    public Writer open(WriteContext context) throws IOException {
        Resources resources = context.resources();
        if (layout.length() > resources.recordSize()) {
            throw new LimitExceeded("the layout is longer than " + resources.recordSize() + " bytes", "record-size");
        }
        warnOfLeftOut("columns", context.columns().names(), resources.warnings());
        TextOutput text = encodesItself() ? TextOutput.PLAIN : options.text();
        return text.open(context, encoder(context.columns(), resources.warnings()), Framing.NONE);
    }

    @Override
    public FrameOptions frameOptions() {
        return options.frames();
    }

    @Override
    public Encoder sectionEncoder(End end, Schema fields, Warnings warnings) {
        FieldText text = new FieldText(counting(), options.text(), warnings);
        byte[] lineEnd = text.encode(options.geometry().lineSeparator().text);
        Encoder encoder = (row, out) -> {
            for (int i = 0; i < fields.size(); i++) {
                text.spellWhole(fields.column(i).name(), row.get(i));
                out.append(text.bytes().array(), 0, text.bytes().length());
            }
            out.append(lineEnd);
        };
        return encodesItself() ? encoder : options.text().checking(encoder, fields);
    }

    /** The count would have no fixed width. */
    @Override
    public boolean takesCountField() {
        return false;
    }

    PositionUnit counting() {
        return options.counting(layout);
    }

    /** @param what "columns" or "carried fields" */
    void warnOfLeftOut(String what, List<String> names, Warnings warnings) {
        Set<String> placed = layout.fields().stream().map(Field::name).collect(Collectors.toSet());
        List<String> leftOut = names.stream().filter(name -> !placed.contains(name)).toList();
        if (!leftOut.isEmpty()) {
            warnings.once(what + " left out", () -> "the layout in `schema` has no place for these " + what
                    + ", which were left out: " + NameList.quoted(leftOut));
        }
    }

    /** Whether the encoder gives bytes of the file's charset rather than UTF-8. */
    private boolean encodesItself() {
        return counting() == PositionUnit.ENCODED_BYTES;
    }
}
