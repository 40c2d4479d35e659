package dev.clinker.format.edi.edit;

import dev.clinker.format.EditPlan;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A message as it travels in its row's {@link EditPlan#MESSAGE} column.
 *
 * @param segments a {@link SegmentList}: the headers of its envelopes, its own segments, and the envelopes' trailers
 * @param style a {@link MessageStyle}, as a value
 * @param envelopes for each of those, outermost first, a number that no other envelope of the file has
 */
record KeptMessage(StringValue segments, Value style, List<Value> envelopes) {

    private static final int FIRST_ENVELOPE = 2;

    static KeptMessage from(Value value) {
        List<Value> parts = ((ArrayValue) value).items();
        return new KeptMessage((StringValue) parts.get(0), parts.get(1), parts.subList(FIRST_ENVELOPE, parts.size()));
    }

    Value toValue() {
        List<Value> parts = new ArrayList<>(FIRST_ENVELOPE + envelopes.size());
        parts.add(segments);
        parts.add(style);
        parts.addAll(envelopes);
        return new ArrayValue(parts);
    }
}
