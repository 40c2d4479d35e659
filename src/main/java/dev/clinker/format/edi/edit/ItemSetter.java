package dev.clinker.format.edi.edit;

import dev.clinker.format.BadFile;
import dev.clinker.format.EditPlan;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what one rule's {@code set} makes of the segments of one message. */
final class ItemSetter {

    private final EditDialect.Notation notation;
    private final Segment header;
    private final BiConsumer<String, String> beyondAscii;

    /**
     * @param header of the message
     * @param beyondAscii takes the path and the text of each new item that not every charset can hold
     */
    ItemSetter(EditDialect.Notation notation, Segment header, BiConsumer<String, String> beyondAscii) {
        this.notation = notation;
        this.header = header;
        this.beyondAscii = beyondAscii;
    }

    /** The segment's new text; null if nothing changes. Every path reads the segment as it is now. */
    @Nullable
    StringValue apply(EditRule rule, Segment segment, EditPlan.Evaluation evaluation) {
        SegmentChanges changes = new SegmentChanges(segment);
        for (int number = 0; number < rule.targets().size(); number++) {
            EditTarget target = rule.targets().get(number);
            int path = number;
            try {
                target.forEachItem(segment, (address, written) -> {
                    Value item = target.readsItem() ? itemOf(written, segment) : Value.NULL;
                    StringValue text = replacement(target, evaluation.valueOf(path, item), written, segment);
                    if (text != null) {
                        changes.add(address, text, target.path());
                    }
                });
            } catch (RecordFailure failure) {
                throw failure.inField(target.path());
            } catch (BadFile unfit) {
                throw new RecordFailure(Category.UNWRITABLE_RECORD, unfit.message()).inField(target.path());
            }
        }
        try {
            return changes.isEmpty() ? null : notation.written(changes.applied());
        } catch (BadFile unfit) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, unfit.message()).inField(rule.record());
        }
    }

    private static Value itemOf(StringValue written, Segment segment) {
        if (hasParts(written, segment.syntax())) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD,
                    "its expression reads `it`, but the item has parts or repetitions; give each part "
                            + "a path of its own, or replace the whole without `it`");
        }
        return segment.syntax().item(written.bytes(), written.start(), written.end());
    }

    /** Null if the item keeps its bytes. */
    private @Nullable StringValue replacement(EditTarget target, Value value, StringValue written, Segment segment) {
        String text = value instanceof ArrayValue(List<Value> items)
                ? repetitions(target, items, segment)
                : spelled(value, segment);
        StringValue bytes = StringValue.of(text);
        if (bytes.equals(written) || meansTheSame(value, bytes, written, segment.syntax())) {
            return null;
        }
        if (bytes.byteLength() > text.length()) {
            beyondAscii.accept(target.path(), text);
        }
        return bytes;
    }

    private String repetitions(EditTarget target, List<Value> items, Segment segment) {
        int separator = segment.syntax().repetition();
        if (items.isEmpty()) {
            return "";
        }
        if (!target.isField() || separator == Syntax.NONE) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD, "its value is an array, but " + (target.isField()
                    ? "the message has no repetitions"
                    : "only a whole field has repetitions"));
        }
        return items.stream().map(item -> spelled(item, segment))
                .collect(Collectors.joining(Character.toString(separator)));
    }

    private String spelled(Value value, Segment segment) {
        if (value instanceof ArrayValue || value instanceof MapValue) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD,
                    "an item cannot hold a value of the kind " + value.kind());
        }
        return value instanceof NullValue ? "" : notation.spell(value, segment, header);
    }

    /** Whether only their escapes differ. HL7's {@code ""} is the same only as a null. */
    private static boolean meansTheSame(Value value, StringValue text, StringValue written, Syntax syntax) {
        if (hasParts(written, syntax) || hasParts(text, syntax)) {
            return false;
        }
        try {
            Value old = syntax.item(written.bytes(), written.start(), written.end());
            return old instanceof NullValue
                    ? value instanceof NullValue
                    : old.equals(syntax.item(text.bytes(), text.start(), text.end()));
        } catch (RecordFailure undecodable) {
            return false;
        }
    }

    private static boolean hasParts(StringValue written, Syntax syntax) {
        for (int level = 0; level < Syntax.INNER_LEVELS; level++) {
            if (syntax.find(written.bytes(), written.start(), written.end(), syntax.innerSeparator(level)) < written
                    .end()) {
                return true;
            }
        }
        return false;
    }
}
