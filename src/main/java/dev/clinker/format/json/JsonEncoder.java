package dev.clinker.format.json;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.format.BatchAtHand;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.nested.LayoutCache;
import dev.clinker.format.nested.MapKeys;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.JsonText;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Writes a row as one JSON object in UTF-8, with nothing around it. */
final class JsonEncoder implements Encoder {
    private final JsonText spelling;
    private final boolean preserveNulls;
    private final int outerDepth;
    private final LayoutCache<Member[]> layouts;
    private final BatchAtHand atHand = new BatchAtHand();

    /** Appends a member's value from one record, unless it is left out. */
    @FunctionalInterface
    private interface Values {
        boolean append(Member member, ByteBuilder out, int depth);
    }

    /** @param outerDepth how many containers the object is indented for */
    JsonEncoder(List<String> columns, JsonText spelling, boolean preserveNulls, int outerDepth) {
        this.outerDepth = outerDepth;
        this.spelling = spelling;
        this.preserveNulls = preserveNulls;
        this.layouts = new LayoutCache<>(columns,
                root -> layOut(root, spelling, outerDepth + 1, NameFaults.FAIL_RECORD));
    }

    /** Reports the names that cannot be written together. */
    static void check(List<String> columns, NameFaults faults) {
        layOut(NameTree.of(columns, faults), JsonText.COMPACT, 1, faults);
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        appendRecord(layouts.of(row),
                (member, target, depth) -> appendValue(member, LayoutCache.valueAt(row, member.position), target,
                        depth),
                out);
    }

    @Override
    public void encode(Batch batch, int row, ByteBuilder out) {
        if (!atHand.turnTo(batch)) {
            encode(batch.row(row), out);
            return;
        }
        appendRecord(layouts.of(atHand.carriedNames()),
                (member, target, depth) -> appendCell(member, atHand.vector(member.position), row, target, depth),
                out);
    }

    private void appendRecord(Member[] members, Values values, ByteBuilder out) {
        if (!appendObject(members, values, out, outerDepth)) {
            out.append('{').append('}');
        }
    }

    /** Tuned: the everyday values are spelled straight from the vector. */
    private boolean appendCell(Member member, Vector vector, int row, ByteBuilder out, int depth) {
        int tag = vector.tags()[row];
        long flat = vector.longs()[row];
        Kind kind = tag < 0 ? Kind.ANY : vector.kind();
        if (kind == Kind.STRING) {
            JsonText.appendString(out, vector.text(), Vector.start(flat), Vector.end(flat));
        } else if (kind == Kind.INT) {
            ValueText.appendInt(out, flat);
        } else if (kind == Kind.DECIMAL && spelling.decimalsAsNumbers()) {
            ValueText.appendDecimal(out, flat, tag);
        } else if (kind == Kind.DECIMAL) {
            ValueText.appendDecimal(out.append('"'), flat, tag);
            out.append('"');
        } else if (kind == Kind.DATE) {
            ValueText.appendDate(out.append('"'), (int) flat);
            out.append('"');
        } else {
            return appendValue(member, vector.get(row), out, depth);
        }
        return true;
    }

    /** Appends nothing, and says so, if every member is left out. */
    private boolean appendObject(Member[] members, Values values, ByteBuilder out, int depth) {
        char lead = '{';
        for (Member member : members) {
            int start = out.length();
            out.append(lead).append(member.key);
            boolean written = member.members.length == 0
                    ? values.append(member, out, depth + 1)
                    : appendObject(member.members, values, out, depth + 1);
            if (written) {
                lead = ',';
            } else {
                out.setLength(start);
            }
        }
        if (lead == '{') {
            return false;
        }
        spelling.appendLineBreak(out, depth);
        out.append('}');
        return true;
    }

    private boolean appendValue(Member member, Value value, ByteBuilder out, int depth) {
        if (value instanceof NullValue && !preserveNulls) {
            return false;
        }
        try {
            spelling.append(out, withKeysUnescaped(value), depth);
            return true;
        } catch (RecordFailure failure) {
            throw failure.inField(member.name).withValue(value);
        }
    }

    static Value withKeysUnescaped(Value value) {
        if (value instanceof ArrayValue array) {
            List<Value> items = new ArrayList<>(array.items().size());
            for (Value item : array.items()) {
                items.add(withKeysUnescaped(item));
            }
            return new ArrayValue(items);
        }
        return value instanceof MapValue map ? withKeysUnescaped(map.entries()) : value;
    }

    private static Value withKeysUnescaped(Map<String, Value> entries) {
        SequencedMap<String, Value> written = LinkedHashMap.newLinkedHashMap(entries.size());
        for (Map.Entry<String, Value> entry : entries.entrySet()) {
            String key = MapKeys.unescaped(entry.getKey());
            if (written.put(key, withKeysUnescaped(entry.getValue())) != null) {
                throw JsonValues.repeatedKey(key, Category.UNWRITABLE_RECORD);
            }
        }
        return new MapValue(written);
    }

    private static Member[] layOut(NameTree container, JsonText spelling, int depth, NameFaults faults) {
        List<Member> members = new ArrayList<>();
        for (NameTree tree : container.members()) {
            if (container.hasValue()) {
                faults.clash(container, tree);
            }
            ByteBuilder key = new ByteBuilder();
            spelling.appendKey(key, tree.step(), depth);
            members.add(new Member(tree, key.toByteArray(), layOut(tree, spelling, depth + 1, faults)));
        }
        return members.toArray(Member[]::new);
    }

    /** A key, ready to copy, over either a value or further members. */
    private static final class Member {
        private final String name;
        private final int position;
        private final byte[] key;
        private final Member[] members;

        Member(NameTree tree, byte[] key, Member[] members) {
            this.name = tree.name();
            this.position = tree.position();
            this.key = key;
            this.members = members;
        }
    }
}
