package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.format.edi.write.WriteOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One interchange as it is written: opens and closes the envelopes in it, and counts for their trailers. */
final class OutputInterchange {
    private final Envelopes envelopes;
    private final WritingRules.Heading heading;
    private final SegmentOutput out;
    private final SegmentEncoder text;
    private final String ending;
    private final UsedReferences references;

    /** The control numbers of the open envelopes, with the output's delimiters; null where none is open. */
    private @Nullable String groupControl;
    private @Nullable String messageControl;
    private long groups;
    private long messages;
    private long messagesInGroup;
    private long segments;
    /** How many numbers {@link #nextReference} has passed over in this group. */
    private long taken;

    OutputInterchange(Envelopes envelopes, WritingRules.Heading heading, WriteOptions options, SegmentOutput out,
            UsedReferences references) {
        this.envelopes = envelopes;
        this.heading = heading;
        this.out = out;
        this.references = references;
        this.text = new SegmentEncoder(heading.delimiters());
        this.ending = options.ending(heading.delimiters().terminator());
    }

    void open() throws IOException {
        out.switchTo(heading.charset());
        for (String segment : heading.segments()) {
            write(envelopes.interchange().header(), segment);
        }
    }

    InterchangeDelimiters delimiters() {
        return heading.delimiters();
    }

    Charset charset() {
        return heading.charset();
    }

    /** For spelling the next segment. */
    SegmentEncoder text() {
        return text;
    }

    boolean inGroup() {
        return groupControl != null;
    }

    boolean inMessage() {
        return messageControl != null;
    }

    /** Whether a message of the open group, or of an interchange without groups, has had this reference. */
    boolean hasUsed(String reference) {
        return references.contains(reference);
    }

    /** A reference for the next message that none has had. */
    String nextReference(WritingRules rules) {
        while (true) {
            String reference = rules.reference(messagesInGroup + 1 + taken, messages + 1 + taken);
            if (!hasUsed(reference)) {
                return reference;
            }
            taken++;
        }
    }

    /** @param from the delimiters in the elements */
    void openGroup(List<String> elements, InterchangeDelimiters from) throws IOException {
        closeGroup();
        Envelopes.Wrapper group = envelopes.group();
        write(group.header(), text.spell(group.header(), elements, from));
        int position = group.controlPosition();
        groupControl = spelled(group, position <= elements.size() ? elements.get(position - 1) : "", from);
        groups++;
        messagesInGroup = 0;
        taken = 0;
        references.clear();
    }

    /** Starts a message, whose header is the next segment written. */
    void openMessage(String reference, InterchangeDelimiters from) throws IOException {
        closeMessage();
        messageControl = spelled(envelopes.message(), reference, from);
        references.add(reference);
        messages++;
        messagesInGroup++;
        segments = 0;
    }

    void write(String id, String segment) throws IOException {
        out.write(id, segment + ending);
        segments++;
    }

    void closeGroup() throws IOException {
        closeMessage();
        if (groupControl != null) {
            writeTrailer(envelopes.group(), messagesInGroup, groupControl);
            groupControl = null;
        }
    }

    void close() throws IOException {
        references.clear();
        closeGroup();
        Envelopes.Wrapper interchange = envelopes.interchange();
        writeTrailer(interchange, groups > 0 || envelopes.groupsRequired() ? groups : messages,
                spelled(interchange, heading.control(), heading.delimiters()));
    }

    private void closeMessage() throws IOException {
        if (messageControl != null) {
            writeTrailer(envelopes.message(), segments + 1, messageControl);
            messageControl = null;
        }
    }

    /** The control number as it ends a trailer, with the separator before it. */
    private String spelled(Envelopes.Wrapper wrapper, String control, InterchangeDelimiters from) {
        return text.spell(wrapper.header(), List.of(control), from).substring(wrapper.header().length());
    }

    private void writeTrailer(Envelopes.Wrapper wrapper, long count, String control) throws IOException {
        write(wrapper.trailer(), wrapper.trailer() + Character.toString(delimiters().element()) + count + control);
    }
}
