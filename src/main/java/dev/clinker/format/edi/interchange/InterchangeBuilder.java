package dev.clinker.format.edi.interchange;

import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.ControlNumbersUsed.Range;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentFile;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Origin;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the messages of an X12 or EDIFACT output that has {@code set}, and numbers their envelopes. */
final class InterchangeBuilder implements MessageWriter {
    private static final int LOOP_NUMBER = 1;
    private static final int LOOP_PARENT = 2;
    private static final int LOOP_CHILD_CODE = 4;

    private final InterchangeBuildPlan plan;
    private final Envelopes envelopes;
    private final EnvelopeRules rules;
    private final DateTimeValue jobStart;
    private final Warnings warnings;
    private final UsedReferences references;
    private final SegmentTemplate interchangeHeader;
    private final SegmentTemplate groupHeader;
    private final SegmentTemplate messageHeader;
    private final boolean hasGroups;
    private final boolean setsReferences;
    private final BitSet loopLevels = new BitSet();

    // The message at hand.
    private final ByteBuilder heading = new ByteBuilder();
    private final List<Long> openLoops = new ArrayList<>();
    private Start start = Start.FILE;
    private Value[] envelope = {};
    private @Nullable Interchange wanted;
    private String wantedGroup = "";
    private String reference = "";
    private long loops;
    private long replacedInMessage;

    // What is committed.
    private SegmentFile file = new SegmentFile();
    private @Nullable Interchange last;
    private @Nullable String lastGroup;
    /** Of the open file; null while it is empty. */
    private @Nullable Range interchangeNumbers;
    private @Nullable Range groupNumbers;
    private long groups;
    /** In the open group, or interchange without groups. */
    private long messages;
    private long replaced;

    /** @param text its header as it is written */
    private record Interchange(HeaderSegment header, String text, String number, SegmentSpeller speller) {}

    InterchangeBuilder(InterchangeBuildPlan plan, Resources resources, DateTimeValue jobStart) {
        this.plan = plan;
        this.envelopes = plan.envelopes();
        this.rules = plan.rules();
        this.jobStart = jobStart;
        this.warnings = resources.warnings();
        this.references = new UsedReferences(resources);
        this.interchangeHeader = plan.segments().header(envelopes.interchange().header());
        this.groupHeader = plan.segments().header(envelopes.group().header());
        this.messageHeader = plan.segments().header(envelopes.message().header());
        this.hasGroups = envelopes.groupsRequired() || !groupHeader.isBlank();
        this.setsReferences = !messageHeader.itemsOf(envelopes.message().controlPosition()).isEmpty();
        plan.loops().forEach(loopLevels::set);
    }

    @Override
    public void begin(Start first, Value[] values, Origin origin) {
        start = first;
        envelope = values;
        heading.setLength(0);
        openLoops.clear();
        loops = 0;
    }

    @Override
    public void open(int level, Value[] values, ByteBuilder body) {
        if (level == OutputBlocks.MESSAGE) {
            openMessage(new HeaderSegment(messageHeader, values), body);
        }
        SegmentSpeller speller = speller().into(body);
        List<SegmentTemplate> segments = plan.segments().before(level);
        boolean isLoop = loopLevels.get(level);
        if (isLoop) {
            openLoop(level, segments.getFirst(), values, speller);
        }
        for (int i = isLoop ? 1 : 0; i < segments.size(); i++) {
            segments.get(i).write(values, speller);
        }
    }

    @Override
    public void close(int level, Value[] values, ByteBuilder body) {
        SegmentSpeller speller = speller().into(body);
        for (SegmentTemplate segment : plan.segments().after(level)) {
            segment.write(values, speller);
        }
        if (level == OutputBlocks.MESSAGE) {
            replacedInMessage = speller.takeReplaced();
            writeTrailer(envelopes.message(), speller.segments() + 1, reference, speller);
        } else if (loopLevels.get(level)) {
            openLoops.removeLast();
        }
    }

    @Override
    public void startFile(OutputStream out) {
        file = new SegmentFile(out);
    }

    @Override
    public void commit(Body body) throws IOException {
        Interchange interchange = Objects.requireNonNull(wanted);
        if (start != Start.MESSAGE) {
            closeEnvelopes(start != Start.GROUP);
            if (start != Start.GROUP) {
                enter(interchange);
            }
            if (hasGroups) {
                lastGroup = wantedGroup;
                groupNumbers = Range.extended(groupNumbers, wantedGroup);
                groups++;
            }
            file.write(heading);
        }
        body.copyTo(file);
        messages++;
        replaced += replacedInMessage;
        if (setsReferences) {
            references.add(reference);
        }
    }

    @Override
    public Optional<ControlNumbersUsed> endFile() throws IOException {
        closeEnvelopes(true);
        if (replaced > 0) {
            warnings.count("replace_delimiters", replaced,
                    count -> "`replace_delimiters` replaced %s %s in values".formatted(count,
                            count == 1 ? "delimiter or line break" : "delimiters or line breaks"));
        }
        Optional<ControlNumbersUsed> used = Optional.ofNullable(interchangeNumbers)
                .map(range -> new ControlNumbersUsed(range, groupNumbers));
        interchangeNumbers = null;
        groupNumbers = null;
        replaced = 0;
        return used;
    }

    /** Writes an interchange that holds no message, but only what {@code loose} spells. */
    void writeWithoutMessages(Value[] values, Runnable loose) throws IOException {
        closeEnvelopes(true);
        begin(Start.INTERCHANGE, values, Origin.NONE);
        Interchange interchange = nextInterchange();
        loose.run();
        writeTrailer(envelopes.interchange(), 0,
                interchange.header().text(envelopes.interchange().controlPosition(), 1),
                interchange.speller());
        enter(interchange);
        file.write(heading);
    }

    private void enter(Interchange interchange) {
        last = interchange;
        interchangeNumbers = Range.extended(interchangeNumbers, interchange.number());
        file.switchTo(interchange.speller().charset());
    }

    private SegmentSpeller speller() {
        return Objects.requireNonNull(wanted).speller();
    }

    private void openMessage(HeaderSegment message, ByteBuilder body) {
        rules.completeMessage(message);
        boolean newInterchange = start == Start.FILE || start == Start.INTERCHANGE;
        Interchange interchange = newInterchange ? nextInterchange() : Objects.requireNonNull(last);
        wanted = interchange;
        SegmentSpeller speller = interchange.speller();
        if (!newInterchange) {
            // Whatever a failed message left there.
            speller.takeReplaced();
        }
        if (hasGroups && start != Start.MESSAGE) {
            openGroup(interchange, message);
        }
        int position = envelopes.message().controlPosition();
        if (setsReferences) {
            message.require(position);
        }
        reference = rules.padded(setsReferences
                ? message.text(position, 1)
                : Long.toString(start == Start.MESSAGE ? messages + 1 : 1));
        if (setsReferences && start == Start.MESSAGE && references.contains(reference)) {
            throw message.item(position).unwritable("an earlier message in its envelope has had that number");
        }
        message.set(position, 1, reference);
        speller.startMessage();
        message.write(speller.into(body));
    }

    private void openGroup(Interchange interchange, HeaderSegment message) {
        HeaderSegment group = new HeaderSegment(groupHeader, envelope);
        rules.completeGroup(group, interchange.header(), message, jobStart);
        int position = envelopes.group().controlPosition();
        if (groupHeader.itemsOf(position).isEmpty()) {
            group.set(position, 1, interchange.number());
        }
        wantedGroup = number(group, groupHeader, position, lastGroup);
        group.write(interchange.speller().into(heading));
    }

    private Interchange nextInterchange() {
        HeaderSegment header = new HeaderSegment(interchangeHeader, envelope);
        int position = envelopes.interchange().controlPosition();
        String number = number(header, interchangeHeader, position, last == null ? null : last.number());
        SegmentSpeller speller = rules.openInterchange(header, new HeaderSegment(groupHeader, envelope), jobStart,
                heading);
        if (last != null && last.text().equals(heading.toString())) {
            throw header.item(position).unwritable("the interchange before has the same parties and number, which a "
                    + "receiver would take for a duplicate; read no column here, and the numbers count up");
        }
        return new Interchange(header, heading.toString(), number, speller);
    }

    /** Settles a header's control number: one that reads no column is only the first. */
    private String number(HeaderSegment header, SegmentTemplate template, int position, @Nullable String previous) {
        header.require(position);
        boolean countsUp = template.itemsOf(position).stream().noneMatch(OutputBlocks.Item::readsRows);
        String number = countsUp && previous != null
                ? rules.next(previous, header.item(position))
                : rules.controlNumber(header, position);
        header.set(position, 1, number);
        return number;
    }

    private void openLoop(int level, SegmentTemplate template, Value[] values, SegmentSpeller speller) {
        HeaderSegment loop = new HeaderSegment(template, values);
        loops++;
        loop.set(LOOP_NUMBER, 1, Long.toString(loops));
        loop.set(LOOP_PARENT, 1, openLoops.isEmpty() ? "" : openLoops.getLast().toString());
        if (plan.childCodes()) {
            loop.set(LOOP_CHILD_CODE, 1, loopLevels.nextSetBit(level + 1) > 0 ? "1" : "0");
        }
        openLoops.add(loops);
        loop.write(speller);
        template.writeAnchored(values, speller);
    }

    /** A commit does this by itself. */
    void closeEnvelopes(boolean interchangeToo) throws IOException {
        if (last == null || messages == 0) {
            return;
        }
        ByteBuilder trailers = new ByteBuilder();
        SegmentSpeller speller = last.speller().into(trailers);
        if (lastGroup != null) {
            writeTrailer(envelopes.group(), messages, lastGroup, speller);
        }
        if (interchangeToo) {
            writeTrailer(envelopes.interchange(), hasGroups ? groups : messages,
                    last.header().text(envelopes.interchange().controlPosition(), 1), speller);
            groups = 0;
        }
        file.write(trailers);
        messages = 0;
        references.clear();
    }

    private void writeTrailer(Envelopes.Wrapper wrapper, long count, String number, SegmentSpeller speller) {
        speller.start(wrapper.trailer(), 0);
        speller.put(1, 1, 1, 1, new IntValue(count), messageHeader.whole());
        speller.put(2, 1, 1, 1, StringValue.of(number), messageHeader.whole());
        speller.end();
    }
}
