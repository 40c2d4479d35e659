package dev.clinker.format.nested;

import dev.clinker.format.convert.RawValue;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Leaf;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.HashSet;
import java.util.Set;

/** Turns one tree, or one occurrence in it, into dotted fields. What is yet to be split to rows stays whole. */
final class Flattener {
    /** A short record may spell long names, by putting many keys under one long one. */
    private static final int NAME_CHARS_ALWAYS_ALLOWED = 1 << 20;

    private final TreeFile file;
    private final TreePlan plan;
    private final int splitsDone;
    private final long line;
    private final FlatRecord record = new FlatRecord();
    private final Set<String> dropped = new HashSet<>();
    private long nameChars;

    Flattener(TreeFile file, int splitsDone, long line) {
        this.file = file;
        this.plan = file.plan();
        this.splitsDone = splitsDone;
        this.line = line;
    }

    /** The fields of a group under their own names, and anything else that the node holds under {@code ownName}. */
    FlatRecord lifted(Node node, String ownName) {
        if (node instanceof Group group) {
            addOwn(ownName, group, true);
            for (Member member : group.members()) {
                flatten(member.key(), member.node());
            }
        } else {
            flatten(ownName, node);
        }
        return record;
    }

    /** The fields of the node under {@code name}. */
    FlatRecord named(Node node, String name) {
        flatten(name, node);
        return record;
    }

    private void flatten(String name, Node node) {
        if (plan.isSplitAfter(splitsDone, name) || !(node instanceof Group group)) {
            add(name, node);
        } else if (plan.dialect() == TreeDialect.OBJECTS && plan.declares(name)) {
            add(name, group);
            addNamedWithin(name, group);
        } else {
            addOwn(name, group, plan.isContainer(name));
            for (Member member : group.members()) {
                flatten(join(name, member), member.node());
            }
        }
    }

    /** An object that one column takes whole may still hold what other columns name. */
    private void addNamedWithin(String name, Group group) {
        if (!plan.isContainer(name)) {
            return;
        }
        for (Member member : group.members()) {
            String inner = join(name, member);
            if (plan.declares(inner) || plan.isSplitAfter(splitsDone, inner)) {
                flatten(inner, member.node());
            } else if (member.node() instanceof Group deeper) {
                addNamedWithin(inner, deeper);
            }
        }
    }

    /** @param holdsColumns whether columns may read its children */
    private void addOwn(String name, Group group, boolean holdsColumns) {
        if (holdsColumns && group.directText() != null && !plan.declares(name)) {
            // Stray text must not carry a copy of columns that the pipeline masks or leaves out.
            add(name, group.directText());
            return;
        }
        // Text may be wholly inside markup, as in <note><b>Stop</b></note>.
        Node own = group.own() == null && plan.readsOnlyAsText(name) ? group.innerText() : group.own();
        if (own != null && (plan.declares(name) || !isBlank(own))) {
            add(name, own);
        }
    }

    private void add(String name, Node node) {
        if (file.noteDeclared(name) || plan.isSplitAfter(splitsDone, name)) {
            record.add(name, node);
        } else if (!(plan.isContainer(name) && isVacant(node))) {
            addUndeclared(name, node);
        }
    }

    private void addUndeclared(String name, Node node) {
        if (file.carries(name, line)) {
            record.add(name, node);
        } else if (plan.dialect() == TreeDialect.OBJECTS && !dropped.add(name)) {
            record.fail(TreeDialect.OBJECTS.repeated(name, 2));
        }
    }

    private String join(String container, Member member) {
        nameChars += container.length() + member.key().length();
        int recordSize = file.resources().recordSize();
        if (nameChars > Math.max(recordSize, NAME_CHARS_ALWAYS_ALLOWED)) {
            throw new LimitExceeded("the dotted names of one record take more than " + recordSize + " bytes",
                    "record-size");
        }
        return container + "." + member.key();
    }

    /** Whether, in a container's place, it only says that the container's fields are absent. */
    private boolean isVacant(Node node) {
        return isNull(node) || (plan.dialect() == TreeDialect.ELEMENTS && isBlank(node));
    }

    static boolean isNull(Node node) {
        return node instanceof Leaf(RawValue.Plain(Value value)) && value instanceof NullValue;
    }

    private static boolean isBlank(Node node) {
        return node instanceof Leaf(RawValue.Plain(StringValue text)) && Spaces.isBlank(text);
    }
}
