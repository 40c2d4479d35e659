package dev.clinker.format.frame;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.Warnings;
import dev.clinker.format.frame.FrameablePlan.End;
import dev.clinker.format.frame.FrameablePlan.Punctuation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Document;
import dev.clinker.record.Frame;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Values;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes each run of rows that have one frame, header and footer between that header and that footer. */
final class FrameWriter implements FormatWriter {
    private final ParallelWritePlan.Writer file;
    private final Punctuation punctuation;
    private final Encoder body;
    private final @Nullable Spelling header;
    private final @Nullable Spelling footer;
    private final ByteBuilder row = new ByteBuilder();
    private final ByteBuilder around = new ByteBuilder();
    /** Null until the first frame opens. */
    private @Nullable Frame frame;
    private Document latest = Document.PLAIN;
    private long rows;

    private record Spelling(FramedPlan.Section section, Encoder encoder) {}

    FrameWriter(FramedPlan plan, ParallelWritePlan.Writer file, Schema columns, Warnings warnings) {
        this.file = file;
        this.punctuation = plan.format().punctuation();
        this.body = plan.format().bodyEncoder(columns, warnings);
        this.header = spelling(plan.format(), End.HEADER, plan.header(), warnings);
        this.footer = spelling(plan.format(), End.FOOTER, plan.footer(), warnings);
    }

    @Override
    public void write(Row next) throws IOException {
        // First, since a row that fails must not end a frame or open one.
        row.setLength(0);
        body.encode(next, row);

        Frame own = Frame.of(next.origin());
        if (own.equals(frame) && isUnchanged(header, next.origin().document())
                && isUnchanged(footer, next.origin().document())) {
            around.append(punctuation.betweenRows());
        } else {
            closeFrame();
            openFrame(own, next.origin().document());
        }
        flush();
        file.writeEncoded(row.array(), 0, row.length());
        row.clear();
        latest = next.origin().document();
        rows++;
    }

    @Override
    public void ensureFrame(Document document) {
        if (frame == null) {
            openFrame(Frame.of(new Origin(SourceFile.NONE, 0, 0, document)), document);
        }
    }

    @Override
    public void finish() throws IOException {
        closeFrame();
        flush();
        file.finish();
    }

    @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a comparison.
    private boolean isUnchanged(@Nullable Spelling spelling, Document next) {
        if (spelling == null || next == latest) {
            return true;
        }
        String name = spelling.section().name();
        return Values.equal(latest.sections().get(name), next.sections().get(name));
    }

    private void openFrame(Frame next, Document document) {
        frame = next;
        latest = document;
        rows = 0;
        around.append(punctuation.open());
        append(header);
        around.append(punctuation.beforeRows());
    }

    private void closeFrame() {
        if (frame != null) {
            around.append(rows == 0 ? punctuation.afterNoRows() : punctuation.afterRows());
            append(footer);
            around.append(punctuation.close());
        }
    }

    private void append(@Nullable Spelling spelling) {
        Row fields = spelling == null ? null : spelling.section().of(latest, rows);
        if (spelling == null || fields == null) {
            return;
        }
        try {
            spelling.encoder().encode(fields, around);
        } catch (RecordFailure failure) {
            throw new BadFile("the section `" + spelling.section().name() + "` cannot be written: "
                    + failure.message());
        }
    }

    private void flush() throws IOException {
        file.writeEncoded(around.array(), 0, around.length());
        around.setLength(0);
    }

    private static @Nullable Spelling spelling(FrameablePlan format, End end, FramedPlan.@Nullable Section section,
            Warnings warnings) {
        return section == null ? null : new Spelling(section, format.sectionEncoder(end, section.fields(), warnings));
    }
}
