package dev.clinker.format.edi.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.EditPlan;
import dev.clinker.format.edi.edit.MessageStyle.Styles;
import dev.clinker.format.edi.scope.BlockExtent;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Runs each rule as one pass over a message's segments, which copies those that it leaves alone. */
final class MessageEditor implements EditPlan.Editor {

    /** The segments that a message's totals count, and those that hold the totals. */
    private static final long[] LINES = packed(List.of("HL", "PO1", "IT1", "LIN"));
    private static final List<String> COUNTS = List.of("CTT", "CNT");

    private final MessageEditPlan plan;
    private final EditDialect dialect;
    private final Styles styles;
    private final long[] trailers;
    private final long[] unsetCounts;
    private final ByteBuilder out = new ByteBuilder();
    /** By path, the characters of new items that not every charset can hold. */
    private final Map<String, StringBuilder> beyondAscii = new LinkedHashMap<>();

    private KeptMessage original = new KeptMessage(StringValue.EMPTY, Value.NULL, List.of());
    private StringValue segments = StringValue.EMPTY;
    private boolean changed;
    private boolean droppedLine;

    MessageEditor(MessageEditPlan plan) {
        this.plan = plan;
        this.dialect = plan.dialect();
        this.styles = new Styles(dialect);
        this.trailers = packed(dialect.paths().trailers());
        this.unsetCounts = packed(COUNTS.stream()
                .filter(id -> plan.rules().stream()
                        .noneMatch(rule -> rule.pattern().ids().contains(id) && !rule.targets().isEmpty()))
                .toList());
    }

    @Override
    public void open(Value message) {
        original = KeptMessage.from(message);
        segments = original.segments();
        changed = false;
        droppedLine = false;
        beyondAscii.clear();
        notation().takeReplaced();
    }

    @Override
    public String controlId() {
        Segment header = headerIn(original.segments());
        return ControlNumbers.text(header.element(dialect.controlPosition(header)));
    }

    @Override
    public boolean apply(int number, EditPlan.Evaluation evaluation) {
        return new Pass(plan.rules().get(number), evaluation).run();
    }

    @Override
    public Value finish() {
        if (changed && !beyondAscii.isEmpty()) {
            declareCharset();
        }
        Value style = changed || plan.encoding() != null ? checkedStyle() : original.style();
        return new KeptMessage(changed && dialect.closesMessages() ? recounted() : segments, style,
                original.envelopes()).toValue();
    }

    @Override
    public @Nullable String staleCount() {
        SegmentList list = new SegmentList(segments);
        while (droppedLine && list.next()) {
            if (ArrayUtils.contains(unsetCounts, list.id())) {
                return SegmentId.text(list.id());
            }
        }
        return null;
    }

    @Override
    public long replaced() {
        return notation().takeReplaced();
    }

    @Override
    public StringValue text(Value message) {
        KeptMessage kept = KeptMessage.from(message);
        return StringValue.of(ownText(kept.segments(), kept.envelopes().size()));
    }

    private static String ownText(StringValue all, int envelopes) {
        SegmentList list = new SegmentList(all);
        int end = list.countRest() - envelopes;
        ByteBuilder text = new ByteBuilder();
        for (int index = 0; index < end && list.next(); index++) {
            if (index >= envelopes) {
                list.writeTo(text);
            }
        }
        return text.toString();
    }

    private static long[] packed(Collection<String> ids) {
        return ids.stream().mapToLong(SegmentId::of).toArray();
    }

    private EditDialect.Notation notation() {
        return styles.of(original).notation();
    }

    private Segment headerIn(StringValue all) {
        return segmentIn(all, original.envelopes().size());
    }

    private Segment segmentIn(StringValue all, int index) {
        SegmentList list = new SegmentList(all);
        for (int passed = 0; passed <= index; passed++) {
            list.next();
        }
        return notation().read(list.id(), list.text());
    }

    private StringValue recounted() {
        SegmentList list = new SegmentList(segments);
        int depth = original.envelopes().size();
        int count = list.countRest() - 2 * depth;
        out.setLength(0);
        for (int index = 1; list.next(); index++) {
            if (index == depth + count) {
                Segment trailer = notation().read(list.id(), list.text());
                SegmentList.append(out, Trailers.recounted(trailer, count, headerIn(segments), dialect), list.ending());
            } else {
                list.copyTo(out);
            }
        }
        return out.toStringValue();
    }

    /** A receiver takes a message that names no charset for ASCII, and would garble the new values. */
    private void declareCharset() {
        Charset charset = Objects.requireNonNullElse(plan.encoding(), styles.of(original).style().charset());
        StringValue header = dialect.declaring(headerIn(segments), charset);
        SegmentList list = new SegmentList(segments);
        out.setLength(0);
        for (int index = 0; list.next(); index++) {
            SegmentList.append(out, index == original.envelopes().size() ? header : list.text(), list.ending());
        }
        segments = out.toStringValue();
    }

    /** Fails the message unless its charset holds all that is new to it. A rule may have declared another. */
    private Value checkedStyle() {
        MessageStyle style = styles.of(original).style();
        Charset encoding = plan.encoding();
        if (encoding != null || style.fixedCharset()) {
            checkCharacters(Objects.requireNonNullElse(encoding, style.charset()), encoding != null);
            return original.style();
        }
        boolean sameHeaders = headerIn(segments).text().equals(headerIn(original.segments()).text())
                && segmentIn(segments, 0).text().equals(segmentIn(original.segments(), 0).text());
        if (sameHeaders && beyondAscii.isEmpty()) {
            return original.style();
        }
        Charset declared = declaredIn(segments);
        boolean isOther = !declared.equals(declaredIn(original.segments()));
        checkCharacters(declared, isOther);
        return isOther ? style.with(declared).toValue() : original.style();
    }

    private Charset declaredIn(StringValue all) {
        Segment header = headerIn(all);
        try {
            return dialect.declared(segmentIn(all, 0), header);
        } catch (BadFile unusable) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, unusable.message())
                    .inField(SegmentId.text(header.id()));
        }
    }

    /** @param whole whether the message was read in another charset */
    private void checkCharacters(Charset charset, boolean whole) {
        if (charset.equals(UTF_8)) {
            return;
        }
        String problem = " holds a character that " + charset.name() + " lacks; set the output's `encoding`, and "
                + "declare it in the header";
        beyondAscii.forEach((path, text) -> {
            if (!charset.newEncoder().canEncode(text)) {
                throw new RecordFailure(Category.UNWRITABLE_RECORD, "its value" + problem).inField(path);
            }
        });
        if (whole && !charset.newEncoder().canEncode(segments.toString())) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, "it" + problem);
        }
    }

    /** One rule on its way through the message. */
    private final class Pass {

        private final EditRule rule;
        private final EditPlan.Evaluation evaluation;
        private final EditDialect.Notation notation = notation();
        private final SegmentList list = new SegmentList(segments);
        private @Nullable ItemSetter setter;
        private @Nullable BlockExtent dropped;
        private boolean matched;
        private boolean lastMatched;
        private boolean differs;

        Pass(EditRule rule, EditPlan.Evaluation evaluation) {
            this.rule = rule;
            this.evaluation = evaluation;
        }

        boolean run() {
            out.setLength(0);
            while (list.next()) {
                long id = list.id();
                if (lastMatched) {
                    refuseContinuation(id);
                    lastMatched = false;
                }
                if (goesWithDropped(id)) {
                    droppedLine |= ArrayUtils.contains(LINES, id);
                } else if (!rule.pattern().hasId(id) || !edit(notation.read(id, list.text()))) {
                    list.copyTo(out);
                }
            }
            if (differs) {
                segments = out.toStringValue();
                changed = true;
            }
            return matched;
        }

        /** The rule would miss the items that stand there, and so mask or drop only a part. */
        private void refuseContinuation(long id) {
            if (dialect.isContinuation(id) && !rule.pattern().hasId(id)) {
                throw new RecordFailure(Category.UNWRITABLE_RECORD, ("the segment goes on in an `%s`, which the rule "
                        + "would not reach; drop those in an earlier rule").formatted(SegmentId.text(id)))
                        .inField(rule.record());
            }
        }

        private boolean goesWithDropped(long id) {
            return dropped != null && !ArrayUtils.contains(trailers, id)
                    && dropped.takes(notation.read(id, list.text()));
        }

        /** False if the segment stays as it is. */
        private boolean edit(Segment segment) {
            if (!matches(segment)) {
                return false;
            }
            boolean isEdited = rule.drop() == EditRule.Drop.NOTHING ? set(segment) : drop(segment);
            differs |= isEdited;
            return isEdited;
        }

        private boolean matches(Segment segment) {
            try {
                if (!rule.pattern().filter().test(segment) || !evaluation.applies()) {
                    return false;
                }
                matched = true;
                lastMatched = true;
                return evaluation.turnTo(rule.keyIn(segment));
            } catch (RecordFailure failure) {
                throw failure.inField(rule.record());
            }
        }

        private boolean set(Segment segment) {
            if (setter == null) {
                setter = new ItemSetter(notation, headerIn(segments),
                        (path, text) -> beyondAscii.computeIfAbsent(path, unused -> new StringBuilder()).append(text));
            }
            StringValue text = setter.apply(rule, segment, evaluation);
            if (text != null) {
                SegmentList.append(out, text, list.ending());
            }
            return text != null;
        }

        private boolean drop(Segment segment) {
            if (dropped == null) {
                dropped = new BlockExtent(dialect.blocks(headerIn(segments)), rule.drop() == EditRule.Drop.BLOCK);
            }
            dropped.open(segment);
            droppedLine |= ArrayUtils.contains(LINES, segment.id());
            return true;
        }
    }
}
