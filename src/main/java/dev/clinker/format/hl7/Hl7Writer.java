package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a segment for each row, inside the batch segments that the options ask for. */
final class Hl7Writer implements FormatWriter {
    private static final String OWN_HEADER = Echo.own("MSH");

    private final Hl7Output options;
    private final Warnings warnings;
    private final RowFields<SegmentColumns> fields;
    private final SegmentOutput output;
    private final String ending;
    private @Nullable BatchHeader fileHeader;
    /** Of the open message. */
    private @Nullable Delimiters delimiters;
    /** That of the open message's MSH, if it was read from HL7. */
    private @Nullable Frame frame;
    private long messages;

    Hl7Writer(Hl7Output options, WriteContext context) {
        this.options = options;
        this.warnings = context.resources().warnings();
        this.fields = new RowFields<>("hl7", SegmentColumns::takes, context.columns(), SegmentColumns::new);
        this.output = new SegmentOutput(context.out(), Objects.requireNonNullElse(options.writing().encoding(), UTF_8));
        this.ending = options.writing().ending('\r');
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
        BatchHeader batchHeader = options.batchHeader();
        if (messages > 0 && batchHeader != null) {
            emit("BTS", batchHeader.trailer("BTS", messages));
        }
        if (fileHeader != null) {
            emit("FTS", fileHeader.trailer("FTS", batchHeader == null ? 0 : 1));
        }
    }

    private void beginMessage(SegmentColumns columns, Row row) throws IOException {
        MapValue sections = row.origin().document().sections();
        if (messages++ == 0) {
            beginFile(sections);
        }
        char separator = sections.get(OWN_HEADER) instanceof StringValue source
                ? (char) source.bytes()[source.start() + Ids.LENGTH]
                : Delimiters.USUAL_SEPARATOR;
        SegmentText header = SegmentText.header("MSH", separator, columns.textAt(1, row, "MSH"));
        columns.fill(header, 2, row, "MSH");
        delimiters = header.delimiters();
        frame = sections.get(OWN_HEADER) instanceof StringValue ? Frame.of(row.origin()) : null;
        if (options.writing().encoding() == null) {
            String name = columns.textAt(CharacterSets.POSITION, row, "MSH");
            output.switchTo(
                    CharacterSets.named(name).orElseThrow(() -> new BadFile(CharacterSets.unknown(name)).inRow()));
        }
        emit("MSH", header.toString());
    }

    private void continueMessage(String id, SegmentColumns columns, Row row) throws IOException {
        if (delimiters == null) {
            throw new BadFile("the first row is the segment `" + id + "`, but a message starts with `MSH`");
        }
        warnIfAstray(id, row.origin());
        SegmentText segment = new SegmentText(id, delimiters);
        columns.fill(segment, 1, row, id);
        emit(id, segment.toString());
    }

    /** A filter, a reject or a sort can part a segment from its MSH, and so file it under another patient. */
    private void warnIfAstray(String id, Origin origin) {
        if (frame != null && !frame.equals(Frame.of(origin))
                && origin.document().sections().get(OWN_HEADER) instanceof StringValue) {
            warnings.once("astray", () -> "the `" + id + "` read on line " + origin.line() + " is written into another "
                    + "message than its own, whose `MSH` row does not come before it");
        }
    }

    private void beginFile(MapValue sections) throws IOException {
        fileHeader = options.fileHeader();
        Spanned<String> section = options.fileHeaderFromDoc();
        if (fileHeader == null && section != null) {
            fileHeader = BatchHeader.echo(sections, section.value());
            if (fileHeader == null) {
                warnings.once("FHS", () -> "the first row has no section `" + section.value()
                        + "` for `file_header_from_doc`, so no `FHS` is written");
            }
        }
        if (fileHeader != null) {
            emit("FHS", fileHeader.text());
        }
        if (options.batchHeader() != null) {
            emit("BHS", options.batchHeader().text());
        }
    }

    private void emit(String id, String segment) throws IOException {
        output.write(id, segment + ending);
    }
}
