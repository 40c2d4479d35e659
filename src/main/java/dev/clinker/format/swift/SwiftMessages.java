package dev.clinker.format.swift;

import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages of one file, in whichever form its start shows. */
final class SwiftMessages implements MessageSource {
    private static final ScopeRules RULES = ScopeRules.within().summary("62F", "62M", "64", "65", "90C", "90D");

    private final TextInput input;
    private final HeaderSections headerSections;
    private final SwiftText text;
    private final FieldQueue fields;
    private @Nullable Form form;
    private long messages;

    SwiftMessages(MessageText file, HeaderSections headerSections) {
        this.input = file.input();
        this.headerSections = headerSections;
        this.text = new SwiftText(file);
        this.fields = new FieldQueue(text, input.resources().spill());
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        if (form == null) {
            text.skipGap();
            form = text.blockAhead() == 0 ? new BareForm(text) : new BlockForm(text);
        }
        Form.Wrapping wrapping = form.readMessage(fields);
        if (wrapping == null) {
            return null;
        }
        MapValue sections = MapValue.EMPTY;
        for (Segment block : wrapping.blocks()) {
            sections = headerSections.inside(sections, block, block.text());
        }
        messages++;
        return new Message(new Document(messages, messages, messages, sections), wrapping.blocks(), Value.NULL,
                Value.NULL, RULES, 0, wrapping.line(), true);
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        return fields.poll();
    }

    @Override
    public void close() throws IOException {
        try (input) {
            fields.close();
        }
    }

    /** One way in which a file sets its messages apart. */
    sealed interface Form permits BlockForm, BareForm {
        /** Reads the next message that has fields, putting those in the queue; null after the last. */
        @Nullable
        Wrapping readMessage(FieldQueue fields) throws IOException;

        /**
         * What a message has besides its fields.
         *
         * @param line where it starts
         */
        record Wrapping(List<Segment> blocks, long line) {}
    }
}
