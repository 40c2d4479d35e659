package dev.clinker.format.edi.interchange;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.FieldSlot;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;

/** Where a row has each part of its segment, as indexes for {@link RowFields#get}. */
final class RowSlots {
    private static final String ID = "seg_id";
    private static final String GROUP = "group_ref";

    private final int id;
    private final int group;
    private final int reference;
    private final int type;
    /** For each position from 1, its whole element, or its parts, or nothing. */
    private final List<List<FieldSlot>> elements = new ArrayList<>();

    RowSlots(List<String> names, Envelopes envelopes) {
        id = names.indexOf(ID);
        group = names.indexOf(GROUP);
        reference = names.indexOf(envelopes.referenceColumn());
        type = names.indexOf(envelopes.typeColumn());
        for (FieldSlot slot : FieldSlot.of(names, PositionNames.ELEMENTS)) {
            while (elements.size() < slot.place().position()) {
                elements.add(new ArrayList<>());
            }
            elements.getLast().add(slot);
        }
    }

    static boolean takes(String name, Envelopes envelopes) {
        return named(envelopes).contains(name) || FieldSlot.exists(name, PositionNames.ELEMENTS);
    }

    static String describe(Envelopes envelopes) {
        return Suggestions.list(named(envelopes)) + ", `e01`, `e02`… and their parts, such as `e03_c1`";
    }

    Value id(Row row) {
        return RowFields.get(row, id);
    }

    Value group(Row row) {
        return RowFields.get(row, group);
    }

    Value reference(Row row) {
        return RowFields.get(row, reference);
    }

    Value type(Row row) {
        return RowFields.get(row, type);
    }

    /** The element at a position from 1, or the first of its parts that has a value. */
    Value element(Row row, int position) {
        for (FieldSlot slot : at(position)) {
            if (!(slot.in(row) instanceof NullValue)) {
                return slot.in(row);
            }
        }
        return Value.NULL;
    }

    /** @param from the delimiters in a whole element */
    void addElement(SegmentEncoder text, Row row, int position, InterchangeDelimiters from) {
        List<FieldSlot> slots = at(position);
        if (slots.isEmpty() || slots.getFirst().whole()) {
            text.add(slots.isEmpty() ? Value.NULL : slots.getFirst().in(row), from);
        } else {
            text.addParts(slots, row);
        }
    }

    int width() {
        return elements.size();
    }

    private List<FieldSlot> at(int position) {
        return position <= elements.size() ? elements.get(position - 1) : List.of();
    }

    private static List<String> named(Envelopes envelopes) {
        return envelopes.groupsRequired()
                ? List.of(ID, GROUP, envelopes.referenceColumn(), envelopes.typeColumn())
                : List.of(ID, envelopes.referenceColumn(), envelopes.typeColumn());
    }
}
