package dev.clinker.format.xml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column's {@code path} to a field of an element around the record, such as {@code Stmt/Bal[Tp.Cd=OPBD].Amt}.
 *
 * @param text as written, which is also the name of the field that the record gets
 * @param depth which step of the record path the element is, from 0
 */
record OuterPath(String text, int depth, List<Step> steps) {
    private static final Pattern STEP = Pattern
            .compile("([^\\[\\]/=\\s]++)(?:\\[\\s*+([^\\[\\]/=\\s]++)\\s*+=([^\\]]*+)](?:\\.(?=.)|$)|$)");

    /**
     * A dotted name.
     *
     * @param filter null if any element of that name will do
     */
    record Step(String name, @Nullable Filter filter) {}

    /** Keeps the elements in which {@code field} has this text. */
    record Filter(String field, String text) {
        boolean keeps(Node element) {
            List<Node> found = new ArrayList<>();
            addNamed(element, field, found);
            return found.stream().anyMatch(node -> Spaces.trim(ValueText.of(textOf(node))).equals(text));
        }
    }

    /** Reports a path that is malformed, or starts at no element of {@code within}. */
    static Optional<OuterPath> parse(SourceText written, XmlInput options, Diagnostics diagnostics) {
        String text = written.text();
        String element = StringUtils.substringBefore(text, '/');
        List<Step> steps = steps(StringUtils.substringAfter(text, '/'));
        if (steps.isEmpty()) {
            diagnostics.error(Code.INVALID_VALUE, written.span(), "`" + text + "` is no `path` in XML")
                    .help("name an element of `within` and then its field, as in `Stmt/Acct.Id` or "
                            + "`Stmt/Bal[Tp.Cd=OPBD].Amt`; for a field of the record itself, use `source_name`");
            return Optional.empty();
        }
        if (!options.within().contains(element)) {
            diagnostics.error(Code.INVALID_VALUE, written.span(), "the `path` starts at `" + element + "`, which "
                    + "`options.within` does not list").help("list it there, if it is an outer step of `record_path`")
                    .suggest(element, options.within());
            return Optional.empty();
        }
        List<String> path = options.recordPath();
        int depth = path.subList(0, Math.max(0, path.size() - 1)).lastIndexOf(element);
        OuterPath outer = new OuterPath(text, depth, steps);
        if (depth >= 0 && outer.startsAt(path.get(depth + 1))) {
            diagnostics.error(Code.CONFLICT, written.span(), "the `path` goes into `" + path.get(depth + 1)
                    + "`, which is the next step of `record_path`")
                    .help("start the path at that element; for a field of the record itself, use `source_name`");
            return Optional.empty();
        }
        return Optional.of(outer).filter(unused -> depth >= 0);
    }

    /** Whether it leads to or through a child of this name. */
    boolean startsAt(String child) {
        String first = steps.getFirst().name();
        return first.equals(child) || isUnder(first, child);
    }

    /** The values that it leads to, among some of the element's attributes and children. */
    List<Value> valuesIn(Group element) {
        List<Node> reached = List.of(element);
        for (Step step : steps) {
            List<Node> next = new ArrayList<>();
            reached.forEach(node -> addNamed(node, step.name(), next));
            Filter filter = step.filter();
            reached = filter == null ? next : next.stream().filter(filter::keeps).toList();
        }
        return reached.stream().map(OuterPath::textOf).toList();
    }

    /** Empty if the text is malformed. */
    private static List<Step> steps(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt() || List.of(step.group(1).split("\\.", -1)).contains("")) {
                return List.of();
            }
            steps.add(new Step(step.group(1), step.group(2) == null
                    ? null
                    : new Filter(step.group(2),
                            StringUtils.unwrap(StringUtils.unwrap(step.group(3).strip(), '"'), '\''))));
        }
        return steps;
    }

    private static void addNamed(Node node, String name, List<Node> found) {
        for (Member member : node instanceof Group group ? group.members() : List.<Member>of()) {
            if (name.equals(member.key())) {
                found.add(member.node());
            } else if (isUnder(name, member.key())) {
                addNamed(member.node(), name.substring(member.key().length() + 1), found);
            }
        }
    }

    private static boolean isUnder(String name, String outer) {
        return name.startsWith(outer) && name.startsWith(".", outer.length());
    }

    private static Value textOf(Node node) {
        Node own = node instanceof Group group ? group.own() : node;
        return own == null ? Value.NULL : own.raw().untyped();
    }
}
