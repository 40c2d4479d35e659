package dev.clinker.format.edi.interchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.edit.MessageKeeper;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the envelopes of a file, checks every trailer, and hands out the messages inside. After a fault in a trailer
 * that its listener lets pass, it ends that envelope and reads on.
 */
public final class InterchangeReader implements MessageSource {
    /** Several times what the standards allow. Every message in an envelope pays for the length of its header. */
    public static final int LONGEST_HEADER = 4096;

    private final Envelopes envelopes;
    private final ReadingRules rules;
    private final MessageText text;
    private final HeaderSections sections;
    private final SegmentScanner scanner;
    /** Of the open group; null unless a repeated control number is a fault. */
    private final @Nullable UsedReferences references;
    private final long messageHeader;
    private final long groupHeader;
    private final long[] envelopeIds;

    private ClosedEnvelope.Listener listener = ClosedEnvelope::requireSound;
    private @Nullable MessageKeeper keeper;
    private Syntax syntax = Syntax.WITHOUT_SEPARATORS;
    private Charset charset = UTF_8;
    private @Nullable OpenEnvelope interchange;
    private @Nullable OpenEnvelope group;
    private @Nullable OpenEnvelope message;

    /** The first segment of the message that was just announced. */
    private @Nullable Segment first;
    /** Whether the scanner stands on a segment that showed a trailer to be missing, and is yet to be dealt with. */
    private boolean heldBack;
    private long interchanges;
    private long groups;
    private long messages;

    /** Starts to read one file from its beginning. */
    @FunctionalInterface
    interface Opener {
        InterchangeReader open() throws IOException;
    }

    /** @param acknowledged whether its messages are answered, for which their control numbers must differ in X12 */
    InterchangeReader(Envelopes envelopes, ReadingRules rules, MessageText text, HeaderSections sections,
            boolean acknowledged) {
        this.envelopes = envelopes;
        this.rules = rules;
        this.text = text;
        this.sections = sections;
        this.scanner = new SegmentScanner(text);
        this.references = acknowledged && envelopes.groupsRequired()
                ? new UsedReferences(text.input().resources())
                : null;
        this.messageHeader = SegmentId.of(envelopes.message().header());
        this.groupHeader = SegmentId.of(envelopes.group().header());
        this.envelopeIds = Stream
                .of(envelopes.outerHeaders(), envelopes.trailers(), Set.of(envelopes.message().header()))
                .flatMap(Set::stream)
                .mapToLong(SegmentId::of)
                .toArray();
    }

    /** Has it keep a copy of each message. Call it before any reading. */
    void keepMessages(Opener again) {
        keeper = new MessageKeeper(text, scanner::appendEnding, found -> findTrailers(again, found));
    }

    /** In place of the one that makes each fault a bad file. */
    void listen(ClosedEnvelope.Listener other) {
        listener = other;
    }

    /** Reads the whole file, for nothing but its envelopes. */
    void survey(ClosedEnvelope.Listener surveyor) throws IOException {
        listen(surveyor);
        while (nextMessage() != null) {
            skipSegments();
        }
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        Message next = null;
        while (next == null) {
            if (interchange != null) {
                next = readBetweenMessages(interchange);
            } else if (!openInterchange()) {
                return null;
            }
        }
        return next;
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        Segment segment = first;
        OpenEnvelope open = message;
        if (segment != null || open == null) {
            first = null;
            return segment;
        }
        boolean terminated = scanner.scan();
        long id = scanner.id();
        if (!terminated || (isEnvelope(id) && !open.endsAt(id))) {
            heldBack = true;
            endWithoutTrailer(open, terminated ? unclosed(open, id) : cutOff(open));
            return null;
        }
        segment = scanner.segment(syntax, charset);
        open.countOne();
        if (keeper != null) {
            keeper.add(segment);
        }
        if (!open.endsAt(id)) {
            return segment;
        }
        end(open, segment, open.check(segment, open.count(), "segment", scanner));
        return null;
    }

    @Override
    public @Nullable Value kept() {
        return keeper == null ? null : keeper.finish();
    }

    @Override
    public void close() throws IOException {
        if (keeper != null) {
            keeper.close();
        }
        forgetReferences();
        text.input().close();
    }

    private void findTrailers(Opener again, MessageKeeper.TrailerSink found) throws IOException {
        try (InterchangeReader ahead = again.open()) {
            ahead.survey(closed -> ahead.passTrailer(closed, found));
        }
    }

    private void passTrailer(ClosedEnvelope closed, MessageKeeper.TrailerSink found) throws IOException {
        if (closed.wrapper().equals(envelopes.message())) {
            return;
        }
        int level = closed.wrapper().equals(envelopes.group()) ? MessageKeeper.INNER : MessageKeeper.OUTER;
        Segment trailer = closed.trailer();
        if (trailer == null) {
            found.add(level, StringValue.EMPTY, out -> {});
        } else {
            found.add(level, trailer.text(), scanner::appendEnding);
        }
    }

    private boolean openInterchange() throws IOException {
        if (keeper != null) {
            keeper.passPreamble();
        }
        String tag = scanner.nextTag();
        if (tag == null) {
            return false;
        }
        if (!tag.equals(envelopes.interchange().header()) && !tag.equals(envelopes.advice())) {
            throw scanner.fault("segment " + scanner.ordinal() + " starts with " + ValueText.quote(tag)
                    + ", where the `" + envelopes.interchange().header() + "` that opens an interchange must stand"
                    + (interchanges == 0 ? "; if the file is not `" + envelopes.format() + "`, change `type`" : ""));
        }
        ReadingRules.Opening opening = rules.open(tag, scanner);
        syntax = opening.syntax();
        charset = opening.charset();
        scanner.stopBefore(envelopes.openers());
        interchange = new OpenEnvelope(envelopes.interchange(), opening.header(), opening.control(), scanner.ordinal(),
                messages + 1,
                List.of(opening.inScope().detached()), inside(MapValue.EMPTY, opening.header(), opening.advice(), 0));
        interchanges++;
        groups = 0;
        if (keeper != null) {
            keeper.use(scanner.delimiters().characters(), charset, opening.adviceAsRead());
            keeper.openEnvelope(MessageKeeper.OUTER, opening.header());
        }
        return true;
    }

    /** Reads one segment outside the messages, and gives the message that it opens, if any. */
    private @Nullable Message readBetweenMessages(OpenEnvelope outermost) throws IOException {
        OpenEnvelope around = group == null ? outermost : group;
        if (!heldBack) {
            scanner.scan();
        }
        heldBack = false;
        long id = scanner.id();
        if (!scanner.terminated() && !(group == null && outermost.endsAt(id))) {
            heldBack = group != null;
            endWithoutTrailer(around, cutOff(around));
        } else if (id == messageHeader && (group != null || !envelopes.groupsRequired())) {
            return openMessage(around);
        } else if (around.endsAt(id)) {
            closeAround(around);
        } else if (id == groupHeader && group == null) {
            openGroup(outermost);
        } else if (group == null && envelopes.looseIds().contains(SegmentId.text(id))) {
            first = scanner.segment(syntax, charset);
            messages++;
            return new Message(nextDocument(around), around.headers(), Value.NULL,
                    Value.NULL, rules.scope(Value.NULL), 0, scanner.line(), false);
        } else if (outermost.endsAt(id) || id == groupHeader || scanner.stoppedBefore()) {
            heldBack = group != null;
            endWithoutTrailer(around, unclosed(around, id));
        } else {
            throw misplaced(id, around);
        }
        return null;
    }

    private Message openMessage(OpenEnvelope around) throws IOException {
        Segment header = scanner.segment(syntax, charset);
        OpenEnvelope open = new OpenEnvelope(envelopes.message(), header,
                header.element(envelopes.message().controlPosition()),
                scanner.ordinal(), ++messages, around.headers(), sections.inside(around.sections(), header, null));
        open.countOne();
        around.countOne();
        message = open;
        first = header;
        if (keeper != null) {
            keeper.begin(header);
        }
        Value type = Values.detach(header.element(envelopes.typePosition()));
        return new Message(nextDocument(open), open.headers(), open.control(),
                type, rules.scope(type), 0, header.line(), true);
    }

    private Document nextDocument(OpenEnvelope innermost) {
        return new Document(rules.messagesAreDocuments() ? messages : 0, interchanges, messages, innermost.sections());
    }

    private void openGroup(OpenEnvelope outer) throws IOException {
        Segment header = scanner.segment(syntax, charset).detached();
        group = new OpenEnvelope(envelopes.group(), header, header.element(envelopes.group().controlPosition()),
                scanner.ordinal(), messages + 1, List.of(outer.headers().getFirst(), header),
                inside(outer.sections(), header, "", ++groups));
        forgetReferences();
        if (keeper != null) {
            keeper.openEnvelope(MessageKeeper.INNER, header);
        }
    }

    private void closeAround(OpenEnvelope around) throws IOException {
        Segment trailer = scanner.segment(syntax, charset);
        if (group == null && (groups > 0 || envelopes.groupsRequired())) {
            end(around, trailer, around.check(trailer, groups, envelopes.group().noun(), scanner));
        } else {
            end(around, trailer, around.check(trailer, around.count(), envelopes.message().noun(), scanner));
        }
    }

    private void endWithoutTrailer(OpenEnvelope innermost, BadFile error) throws IOException {
        end(innermost, null, new ClosedEnvelope.Fault(ClosedEnvelope.Flaw.MISSING_TRAILER, error));
    }

    /** @param fault null if its trailer is sound */
    private void end(OpenEnvelope innermost, @Nullable Segment trailer, ClosedEnvelope.@Nullable Fault fault)
            throws IOException {
        boolean repeats = message != null && isRepeated(innermost.control());
        listener.closed(innermost.closed(trailer, messages,
                fault == null && repeats ? innermost.repeated(scanner) : fault));
        if (message != null) {
            message = null;
            return;
        }
        if (keeper != null) {
            keeper.closeEnvelope(group == null ? MessageKeeper.OUTER : MessageKeeper.INNER);
        }
        interchange = group == null ? null : interchange;
        group = null;
    }

    private boolean isRepeated(Value control) {
        if (references == null) {
            return false;
        }
        String reference = ControlNumbers.text(control);
        boolean used = references.contains(reference);
        references.add(reference);
        return used;
    }

    private void forgetReferences() {
        if (references != null) {
            references.clear();
        }
    }

    private MapValue inside(MapValue outer, Segment header, String advice, long ordinal) {
        if (header.end() - header.start() > LONGEST_HEADER) {
            throw scanner.fault(scanner.subject(header.id()) + " is longer than " + LONGEST_HEADER + " bytes");
        }
        return sections.inside(outer, header, EchoedHeader.of(header, scanner.delimiters(), advice, ordinal).toValue());
    }

    private boolean isEnvelope(long id) {
        for (long known : envelopeIds) {
            if (known == id) {
                return true;
            }
        }
        return false;
    }

    private BadFile misplaced(long id, OpenEnvelope around) {
        if (envelopes.openers().contains(SegmentId.text(id))) {
            return unclosed(around, id);
        }
        boolean needsGroup = id == messageHeader || id == SegmentId.of(envelopes.group().trailer());
        Envelopes.Wrapper lacking = needsGroup ? envelopes.group() : envelopes.message();
        return scanner.fault(scanner.subject(scanner.segment(syntax, charset).id()) + " stands outside any "
                + lacking.noun() + ": no `" + lacking.header() + "` is open");
    }

    private BadFile unclosed(OpenEnvelope open, long id) {
        return scanner.fault(scanner.subject(id) + " comes while " + open.describe() + " is open: its `"
                + open.wrapper().trailer() + "` is missing");
    }

    private BadFile cutOff(OpenEnvelope innermost) {
        List<String> missing = Stream.of(message, group, interchange)
                .flatMap(Stream::ofNullable)
                .map(open -> open.wrapper().trailer())
                .toList();
        return scanner.fault("the file ends after segment " + (scanner.ordinal() - 1) + ", inside "
                + innermost.describe() + "; it lacks " + Suggestions.list(missing) + ", so it may be cut off");
    }
}
