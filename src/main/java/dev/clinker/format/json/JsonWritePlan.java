package dev.clinker.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.batch.Batch;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.frame.FrameablePlan;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.text.Framing;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.Writer;

record JsonWritePlan(JsonOutput options, boolean preserveNulls) implements FrameablePlan {
    /** Each row starts with a comma, which the first one loses, and a line end. */
    static final Framing ARRAY = new Framing("[", 1, "\n]\n", "]\n");
    private static final byte[] ITEM_START = {',', '\n'};
    private static final byte[] LINE_END = {'\n'};
    private static final byte[] NOTHING = {};

    @Override
    public String extension() {
        return isLines() ? "ndjson" : "json";
    }

    @Override
    public String mediaType() {
        String type = isLines() ? "application/x-ndjson" : "application/json";
        return options.text().charset().equals(UTF_8) ? type : options.text().mediaType(type);
    }

    @Override
    public boolean needsFixedColumns() {
        return false;
    }

    @Override
    public Encoder encoder(Schema columns, Warnings warnings) {
        JsonEncoder objects = new JsonEncoder(columns.names(), options.spelling(), preserveNulls, 0);
        return options.text().checking(
                isLines() ? new Between(NOTHING, objects, LINE_END) : new Between(ITEM_START, objects, NOTHING),
                columns);
    }

    @Override
    public Writer open(WriteContext context) throws IOException {
        Encoder encoder = encoder(context.columns(), context.resources().warnings());
        return options.text().open(context, encoder, isLines() ? Framing.NONE : ARRAY);
    }

    @Override
    public FrameOptions frameOptions() {
        return options.frames();
    }

    @Override
    public Encoder sectionEncoder(End end, Schema fields, Warnings warnings) {
        JsonEncoder object = new JsonEncoder(fields.names(), options.spelling(), true, 1);
        String before = (end == End.FOOTER ? "," : "") + frameKey(end.toString());
        String after = end == End.HEADER ? "," : "";
        return options.text().checking((row, out) -> {
            object.encode(row, out.append(before));
            out.append(after);
        }, fields);
    }

    @Override
    public void checkSection(End end, Schema fields, NameFaults faults) {
        JsonEncoder.check(fields.names(), faults);
    }

    @Override
    public Punctuation punctuation() {
        return new Punctuation(isLines() ? "{" : ",\n{", frameKey("body") + "[", ",", lineBreak(1) + "]", "]",
                lineBreak(0) + (isLines() ? "}\n" : "}"));
    }

    @Override
    public Encoder bodyEncoder(Schema columns, Warnings warnings) {
        JsonEncoder objects = new JsonEncoder(columns.names(), options.spelling(), preserveNulls, 2);
        String indent = lineBreak(2);
        return options.text().checking((row, out) -> objects.encode(row, out.append(indent)), columns);
    }

    private String frameKey(String key) {
        ByteBuilder text = new ByteBuilder();
        options.spelling().appendKey(text, key, 1);
        return text.toString();
    }

    private String lineBreak(int depth) {
        ByteBuilder text = new ByteBuilder();
        options.spelling().appendLineBreak(text, depth);
        return text.toString();
    }

    private boolean isLines() {
        return options.format() == JsonOutput.Format.NDJSON;
    }

    /** Puts the same bytes around each object. */
    private record Between(byte[] before, JsonEncoder objects, byte[] after) implements Encoder {
        @Override
        public void encode(Row row, ByteBuilder out) {
            objects.encode(row, out.append(before));
            out.append(after);
        }

        @Override
        public void encode(Batch batch, int row, ByteBuilder out) {
            objects.encode(batch, row, out.append(before));
            out.append(after);
        }
    }
}
