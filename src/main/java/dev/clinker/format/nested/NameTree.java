package dev.clinker.format.nested;

import dev.clinker.record.JsonValues;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Dotted names nested again. Names with a common prefix share a container, which stands where the first one does. */
public final class NameTree {
    private static final String ESCAPED = ".[\\";

    private final String step;
    private final Map<String, NameTree> members = new LinkedHashMap<>();
    private String name;
    private int position = -1;

    private NameTree(String step, String name) {
        this.step = step;
        this.name = name;
    }

    /** The root, whose members are the first steps. Whether a step may hold both a value and members is left open. */
    public static NameTree of(List<String> names, NameFaults faults) {
        return of(names, IntStream.range(0, names.size()).toArray(), faults);
    }

    /** The same, where the names come in the order of these positions. */
    static NameTree of(List<String> names, int[] order, NameFaults faults) {
        NameTree root = new NameTree("", "");
        for (int position : order) {
            root.add(names.get(position), position, faults);
        }
        return root;
    }

    /** This step of the name, with its escapes undone. */
    public String step() {
        return step;
    }

    /** The whole name that ends here or, if none does, the first that passes through. */
    public String name() {
        return name;
    }

    public boolean hasValue() {
        return position >= 0;
    }

    /** Of the name that ends here, among those given. */
    public int position() {
        return position;
    }

    public Collection<NameTree> members() {
        return members.values();
    }

    private void add(String added, int addedPosition, NameFaults faults) {
        List<String> steps = steps(added);
        if (steps.size() > JsonValues.MAX_DEPTH) {
            faults.report(added, "the name " + ValueText.quote(added) + " would nest more than "
                    + JsonValues.MAX_DEPTH + " deep");
            return;
        }
        NameTree tree = this;
        for (String next : steps) {
            tree = tree.members.computeIfAbsent(next, key -> new NameTree(key, added));
        }
        if (tree.hasValue()) {
            faults.report(added, ValueText.quote(tree.name) + " and " + ValueText.quote(added)
                    + " would be written under one name");
            return;
        }
        tree.name = added;
        tree.position = addedPosition;
    }

    /** Stops once there are too many. */
    static List<String> steps(String name) {
        List<String> steps = new ArrayList<>();
        StringBuilder step = new StringBuilder();
        int at = 0;
        while (at < name.length() && steps.size() <= JsonValues.MAX_DEPTH) {
            char next = name.charAt(at++);
            if (next == '.') {
                steps.add(step.toString());
                step.setLength(0);
            } else if (next == '\\' && at < name.length() && ESCAPED.indexOf(name.charAt(at)) >= 0) {
                step.append(name.charAt(at++));
            } else {
                step.append(next);
            }
        }
        steps.add(step.toString());
        return steps;
    }
}
