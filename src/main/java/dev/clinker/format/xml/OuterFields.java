package dev.clinker.format.xml;

import dev.clinker.format.Resources;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the columns with a {@code path} have found in the elements that are open around the next record. */
final class OuterFields {
    private final List<Found> all;
    private final Resources resources;

    /** The values of one path in its open element. */
    private final class Found {
        private final OuterPath path;
        private final boolean takesSeveral;
        private final List<Value> values = new ArrayList<>();
        private final RecordMeter meter = new RecordMeter(resources.recordSize());
        private long bytes;
        /** Whether a record has had these values, so that the next match starts anew. */
        private boolean used;

        Found(OuterPath path, boolean takesSeveral) {
            this.path = path;
            this.takesSeveral = takesSeveral;
        }

        void clear(long line) {
            values.clear();
            meter.restart(line);
            bytes = 0;
            used = false;
        }

        void add(Value value, long line) {
            if (used && values.isEmpty()) {
                resources.warnings().once("late " + path.text(), () -> "`" + path.text() + "` on line " + line
                        + " stands after a record, which is therefore without it; a section in `envelope` looks ahead");
            }
            if (used) {
                clear(line);
            }
            bytes += Values.retainedSize(value);
            meter.checkLength(bytes);
            values.add(Values.detach(value));
        }
    }

    /** @param paths each with whether all its columns are {@code multiple} */
    OuterFields(Map<OuterPath, Boolean> paths, Resources resources) {
        this.resources = resources;
        this.all = paths.entrySet().stream().map(path -> new Found(path.getKey(), path.getValue())).toList();
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** Forgets what the last element at this step of the record path held. */
    void open(int depth, Group attributes, long line) {
        all.stream().filter(found -> found.path.depth() == depth).forEach(found -> found.clear(line));
        take(depth, attributes, line);
    }

    /** Whether a path needs this child of the element at that step. */
    boolean wants(int depth, String child) {
        for (Found found : all) {
            if (found.path.depth() == depth && found.path.startsAt(child)) {
                return true;
            }
        }
        return false;
    }

    /** Looks through some of the attributes and children of the element at that step. */
    void take(int depth, Group members, long line) {
        for (Found found : all) {
            if (found.path.depth() == depth) {
                found.path.valuesIn(members).forEach(value -> found.add(value, line));
            }
        }
    }

    /** The record with a field for each value that has been found. */
    Tree addTo(Tree record) {
        Group root = record.root();
        List<Member> members = new ArrayList<>(root.members());
        RecordFailure fault = record.fault();
        for (Found found : all) {
            found.used = true;
            found.values.forEach(value -> members.add(new Member(found.path.text(), Node.of(value))));
            if (found.values.size() > 1 && !found.takesSeveral && fault == null) {
                fault = new RecordFailure(Category.MALFORMED_RECORD, "the `path` `" + found.path.text() + "` matches "
                        + found.values.size() + " times; pick one with a filter, as in `Bal[Tp.Cd=OPBD].Amt`, or give "
                        + "the column `multiple: true`");
            }
        }
        return new Tree(new Group(members, root.own(), root.innerText(), root.directText()), record.line(), fault);
    }
}
