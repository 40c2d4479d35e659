package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.Row;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a segment for each row, and starts a message at each MSH. */
final class Hl7Writer implements FormatWriter {
    private final Hl7Output options;
    private final RowFields<SegmentColumns> fields;
    private final SegmentOutput output;
    private final String ending;
    private final BatchWriter batches;
    private final RowQueue waiting;
    private @Nullable OutputMessage message;

    Hl7Writer(Hl7Output options, WriteContext context) {
        this.options = options;
        this.fields = new RowFields<>("hl7", SegmentColumns::takes, context.columns(), SegmentColumns::new);
        this.output = new SegmentOutput(context.out(), Objects.requireNonNullElse(options.writing().encoding(), UTF_8));
        this.ending = options.writing().ending('\r');
        this.batches = new BatchWriter(options, output, ending);
        this.waiting = new RowQueue(context.resources().spill());
    }

    @Override
    public void write(Row row) throws IOException {
        SegmentColumns columns = fields.slots(row);
        String id = columns.id(row);
        switch (id) {
            case "MSH" -> beginMessage(columns, row);
            case "BTS", "FTS" -> {
                // Trailers are computed.
            }
            case "BHS", "FHS" -> throw new BadFile("a row cannot be the segment `" + id + "`; set the option `"
                    + (id.equals("BHS") ? "batch_header" : "file_header") + "` instead");
            default -> continueMessage(id, columns, row);
        }
    }

    @Override
    public void finish() throws IOException {
        endMessage();
        batches.finish();
    }

    private void beginMessage(SegmentColumns columns, Row row) throws IOException {
        endMessage();
        OutputMessage next = new OutputMessage(columns, row, output, ending, waiting);
        Charset charset = options.writing().encoding() == null ? next.charset() : output.charset();
        // An FHS or BHS names no charset, and is read as UTF-8.
        output.switchTo(Objects.requireNonNullElse(options.writing().encoding(), UTF_8));
        batches.enter(row.origin());
        output.switchTo(charset);
        message = next;
        next.begin();
    }

    private void continueMessage(String id, SegmentColumns columns, Row row) throws IOException {
        if (message == null) {
            throw new BadFile("the first row is the segment `" + id + "`, but a message starts with `MSH`");
        }
        message.add(id, columns, row);
    }

    private void endMessage() throws IOException {
        OutputMessage open = message;
        message = null;
        if (open != null) {
            open.end();
        }
    }
}
