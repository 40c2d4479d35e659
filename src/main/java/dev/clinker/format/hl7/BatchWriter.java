package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens the FHS and BHS around the messages of an output, and counts for their trailers. */
final class BatchWriter {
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
