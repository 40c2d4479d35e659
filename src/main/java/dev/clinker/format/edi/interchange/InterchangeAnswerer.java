package dev.clinker.format.edi.interchange;

import dev.clinker.format.AnswerPlan;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.ReadContext;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers each interchange of a file with one of its own. A trailer can overrule what was found inside its envelope,
 * so the lines of an answer wait, on disk if they are many, until the interchange has ended.
 */
final class InterchangeAnswerer implements AnswerPlan.Answerer {

    private static final int BYTES_OF_A_WRITE = 16 * 1024;

    private final InterchangeAnswerPlan plan;
    private final AnswerPlan.Settings settings;
    private final Envelopes envelopes;
    private final AcknowledgmentRules replies;
    private final InterchangeBuilder builder;
    private final OutputBlocks.Item blamed;

    /** The lines for the messages of the open group, and for those in no group. */
    private final Lines inGroup;
    private final Lines ungrouped;
    /** For each group that has ended, a row with its header and the number of its lines, and then those. */
    private final Lines groups;
    private long soundInGroup;
    private long answerableInInterchange;
    private long answers;

    // What is being answered.
    private @Nullable ClosedEnvelope interchange;
    private @Nullable Segment group;
    private @Nullable SegmentSpeller speller;
    private Syntax groupSyntax = Syntax.WITHOUT_SEPARATORS;

    private static final class Lines {

        private final RowQueue queue;
        private long count;

        Lines(SpillSpace spill) {
            this.queue = new RowQueue(spill);
        }

        void add(Row line) {
            queue.add(line);
            count++;
        }

        Row take() throws IOException {
            count--;
            return Objects.requireNonNull(queue.poll());
        }

        void clear() {
            queue.close();
            count = 0;
        }
    }

    /** Gives the lines of one answer. */
    @FunctionalInterface
    private interface Body {

        void writeTo(IOConsumer<Row> out) throws IOException;
    }

    InterchangeAnswerer(InterchangeAnswerPlan plan, AnswerPlan.Settings settings) {
        InterchangeBuildPlan usual = plan.building();
        this.plan = plan;
        this.settings = settings;
        this.envelopes = usual.envelopes();
        this.replies = plan.replies();
        this.builder = new InterchangeBuilder(new InterchangeBuildPlan(usual.extension(), usual.mediaType(), envelopes,
                new Answering(usual.rules()), usual.segments(), Set.of(), false), settings.resources(),
                settings.jobStart());
        this.blamed = usual.segments().header(envelopes.message().header()).whole();
        this.inGroup = new Lines(settings.resources().spill());
        this.ungrouped = new Lines(settings.resources().spill());
        this.groups = new Lines(settings.resources().spill());
    }

    @Override
    public void startFile(OutputStream out) {
        builder.startFile(out);
    }

    /** These answers speak only of syntax, so what failed further down changes none. */
    @Override
    public long answer(ReadContext received, LongPredicate hasFailed) throws IOException {
        long before = answers;
        envelopes.survey(plan.reading(), MessageText.open(received, plan.encoding()), closed -> {
            if (closed.wrapper().equals(envelopes.message())) {
                noteMessage(closed);
            } else if (closed.wrapper().equals(envelopes.group())) {
                noteGroup(closed);
            } else {
                answerInterchange(closed);
            }
        });
        return answers - before;
    }

    @Override
    public Optional<ControlNumbersUsed> endFile() throws IOException {
        return builder.endFile();
    }

    private void noteMessage(ClosedEnvelope message) {
        boolean isInGroup = !(message.sections().get(Echo.own(envelopes.group().header())) instanceof NullValue);
        soundInGroup += isInGroup && message.fault() == null ? 1 : 0;
        if (!replies.isAnswer(message)) {
            answerableInInterchange++;
            replies.ofMessage(message).forEach((isInGroup ? inGroup : ungrouped)::add);
        }
    }

    private void noteGroup(ClosedEnvelope closed) throws IOException {
        if (closed.messages() == 0 ? !replies.isAnswer(closed) : inGroup.count > 0) {
            if (closed.fault() != null) {
                inGroup.clear();
            }
            List<Row> after = replies.afterGroup(closed, closed.messages(), soundInGroup);
            groupSyntax = closed.header().syntax();
            groups.add(Row.of(closed.header().text(), new IntValue(1 + inGroup.count + after.size())));
            groups.add(replies.ofGroup(closed));
            pass(inGroup, inGroup.count, groups::add);
            after.forEach(groups::add);
        }
        inGroup.clear();
        soundInGroup = 0;
    }

    private void answerInterchange(ClosedEnvelope closed) throws IOException {
        interchange = closed;
        boolean holdsOnlyAnswers = closed.messages() > 0 && answerableInInterchange == 0;
        if (!holdsOnlyAnswers && envelopes.groupsRequired()) {
            answerEachGroup(closed);
        } else if (!holdsOnlyAnswers) {
            answerWhole(closed);
        }
        groups.clear();
        ungrouped.clear();
        answerableInInterchange = 0;
    }

    private void answerEachGroup(ClosedEnvelope closed) throws IOException {
        if (closed.fault() != null) {
            answers++;
            builder.writeWithoutMessages(settings.envelope(), () -> spell(replies.ofInterchange(closed)));
            return;
        }
        for (Start start = Start.INTERCHANGE; groups.count > 0; start = Start.GROUP) {
            Row next = groups.take();
            group = Segment.of(SegmentId.of(envelopes.group().header()), (StringValue) next.get(0), groupSyntax, 0);
            write(start, out -> pass(groups, linesOf(next), out));
        }
    }

    private void answerWhole(ClosedEnvelope closed) throws IOException {
        write(Start.INTERCHANGE, out -> {
            out.accept(replies.ofInterchange(closed));
            if (closed.fault() == null) {
                pass(ungrouped, ungrouped.count, out);
                while (groups.count > 0) {
                    pass(groups, linesOf(groups.take()), out);
                }
            }
        });
    }

    /** The lines are spelled only as they are written, so that an answer of any length takes little memory. */
    private void write(Start start, Body body) throws IOException {
        Value[] header = settings.header().apply(++answers);
        ByteBuilder text = new ByteBuilder();
        // Done by the commit, the trailers would be counted among the segments of this answer.
        builder.closeEnvelopes(start == Start.INTERCHANGE);
        builder.begin(start, settings.envelope(), Origin.NONE);
        builder.open(OutputBlocks.MESSAGE, header, text);
        builder.commit(file -> {
            body.writeTo(line -> {
                Objects.requireNonNull(speller).into(text);
                spell(line);
                if (text.length() > BYTES_OF_A_WRITE) {
                    file.write(text.array(), 0, text.length());
                    text.setLength(0);
                }
            });
            builder.close(OutputBlocks.MESSAGE, header, text);
            file.write(text.array(), 0, text.length());
        });
    }

    private void spell(Row line) {
        SegmentSpeller out = Objects.requireNonNull(speller);
        out.start(line.get(0).toString(), 0);
        for (int element = 1; element < line.values().length; element++) {
            List<Value> parts = line.get(element) instanceof ArrayValue array
                    ? array.items()
                    : List.of(line.get(element));
            for (int part = 0; part < parts.size(); part++) {
                if (!OutputBlocks.isEmpty(parts.get(part))) {
                    out.put(element, 1, part + 1, 1, parts.get(part), blamed);
                }
            }
        }
        out.end();
    }

    private static long linesOf(Row group) {
        return ((IntValue) group.get(1)).value();
    }

    private static void pass(Lines lines, long count, IOConsumer<Row> out) throws IOException {
        for (long left = count; left > 0; left--) {
            out.accept(lines.take());
        }
    }

    /** The usual rules, after the headers have taken what they can from those that were received. */
    private final class Answering implements EnvelopeRules {

        private final EnvelopeRules usual;

        Answering(EnvelopeRules usual) {
            this.usual = usual;
        }

        @Override
        public void completeMessage(HeaderSegment message) {
            replies.completeMessage(message, Objects.requireNonNull(interchange));
        }

        @Override
        public SegmentSpeller openInterchange(HeaderSegment header, HeaderSegment firstGroup, DateTimeValue jobStart,
                ByteBuilder out) {
            speller = replies.openInterchange(header, Objects.requireNonNull(interchange), jobStart, out);
            return speller;
        }

        @Override
        public void completeGroup(HeaderSegment header, HeaderSegment outer, HeaderSegment message,
                DateTimeValue jobStart) {
            if (group != null) {
                replies.address(header, group);
            }
            usual.completeGroup(header, outer, message, jobStart);
        }

        @Override
        public String controlNumber(HeaderSegment header, int position) {
            return usual.controlNumber(header, position);
        }

        @Override
        public String next(String controlNumber, OutputBlocks.Item item) {
            return usual.next(controlNumber, item);
        }

        @Override
        public String padded(String reference) {
            return usual.padded(reference);
        }
    }
}
