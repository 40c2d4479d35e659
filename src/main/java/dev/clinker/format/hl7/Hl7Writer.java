package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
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

    /** Opens the FHS and BHS around the messages of an output, and counts for their trailers. */
    private static final class BatchWriter {
        private final Hl7Output options;
        private final SegmentOutput output;
        private final String ending;
        private @Nullable Opened file;
        private @Nullable Opened batch;
        private boolean begun;
        private long batchesInFile;
        private long messagesInBatch;

        BatchWriter(Hl7Output options, SegmentOutput output, String ending) {
            this.options = options;
            this.output = output;
            this.ending = ending;
        }

        /**
         * A header, and which one it is.
         *
         * @param upload the id of the file that it was read in; -1 for one that an option gives
         */
        private record Opened(BatchHeader header, int upload, Value number) {
            static Opened given(BatchHeader header) {
                return new Opened(header, -1, Value.NULL);
            }

            static @Nullable Opened around(Origin message, String id, String number) {
                MapValue sections = message.document().sections();
                return sections.get(Echo.own(id)) instanceof StringValue text
                        ? new Opened(new BatchHeader(text.toString()), message.file().id(), sections.get(number))
                        : null;
            }
        }

        /** Before the message whose MSH comes from there. */
        void enter(Origin message) throws IOException {
            Opened wantedFile = fileFor(message);
            Opened wantedBatch = batchFor(message);
            begun = true;
            if (!Objects.equals(wantedFile, file)) {
                finish();
                file = open("FHS", wantedFile);
                batchesInFile = 0;
            }
            if (!Objects.equals(wantedBatch, batch)) {
                closeBatch();
                batch = open("BHS", wantedBatch);
                batchesInFile += batch == null ? 0 : 1;
                messagesInBatch = 0;
            }
            messagesInBatch++;
        }

        void finish() throws IOException {
            closeBatch();
            if (file != null) {
                output.write("FTS", file.header().trailer("FTS", batchesInFile) + ending);
                file = null;
            }
        }

        private @Nullable Opened fileFor(Origin message) {
            if (options.fileHeader() != null) {
                return Opened.given(options.fileHeader());
            }
            Spanned<String> section = options.fileHeaderFromDoc();
            if (section != null) {
                return begun ? file : Opened.given(BatchHeader.echo(message.document().sections(), section.value()));
            }
            // One batch around all messages cannot lie in several files.
            return options.repeatsBatches() && options.batchHeader() == null
                    ? Opened.around(message, "FHS", Batches.FILE_NUMBER)
                    : null;
        }

        private @Nullable Opened batchFor(Origin message) {
            if (options.batchHeader() != null) {
                return Opened.given(options.batchHeader());
            }
            return options.repeatsBatches() ? Opened.around(message, "BHS", Batches.BATCH_NUMBER) : null;
        }

        private @Nullable Opened open(String id, @Nullable Opened wanted) throws IOException {
            if (wanted != null) {
                output.write(id, wanted.header().text() + ending);
            }
            return wanted;
        }

        private void closeBatch() throws IOException {
            if (batch != null) {
                output.write("BTS", batch.header().trailer("BTS", messagesInBatch) + ending);
                batch = null;
            }
        }
    }
}
