package dev.clinker.format.nested;

import dev.clinker.format.convert.RawValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A part of a record as its file holds it, before any column's type applies. Whoever builds one bounds its depth. */
public sealed interface Node {
    Node NULL = new Leaf(RawValue.Plain.NULL);

    /** Text, a bool, or a value that its file has typed. */
    static Node of(Value value) {
        return new Leaf(new RawValue.Plain(value));
    }

    /** A number as JSON writes one. */
    static Node ofDigits(StringValue digits) {
        return new Leaf(new RawValue.Digits(digits));
    }

    /** The node as one value, in which a group is a map. */
    RawValue raw();

    /** What is never taken apart. */
    record Leaf(RawValue raw) implements Node {}

    /** An array. */
    record Items(List<Node> items) implements Node {

        @Override
        public RawValue raw() {
            List<RawValue> raws = new ArrayList<>(items.size());
            for (Node item : items) {
                raws.add(item.raw());
            }
            return new RawValue.Items(raws);
        }
    }

    /**
     * An object, a struct or an element. Only an element repeats a key.
     *
     * @param own an element's text, with that of any children in order; null if it has only children
     * @param innerText all the text inside an element that has only children
     * @param directText the text beside the children of an element that has both
     */
    record Group(List<Member> members, @Nullable Node own, @Nullable Node innerText, @Nullable Node directText)
            implements
                Node {

        public Group(List<Member> members) {
            this(members, null, null, null);
        }

        @Override
        public RawValue raw() {
            SequencedMap<String, Value> entries = LinkedHashMap.newLinkedHashMap(members.size());
            for (Member member : members) {
                entries.put(member.key(), member.node().raw().untyped());
            }
            return new RawValue.Plain(new MapValue(entries));
        }
    }

    /** A key of a group, and what stands under it. */
    record Member(String key, Node node) {}
}
