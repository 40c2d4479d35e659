package dev.clinker.draft;

import dev.clinker.format.convert.RawValue;
import dev.clinker.format.json.JsonOutline;
import dev.clinker.format.nested.Node;
import dev.clinker.record.JsonText;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** JSON, written back as JSON with the same nesting. */
final class JsonDraft {
    /** An object with more different keys is taken for a dictionary, whose keys are data. */
    private static final int MOST_KEYS = 200;
    private static final Pattern SPECIAL_IN_NAME = Pattern.compile("[.\\[\\\\]");

    private final int records;
    private final List<ProposedColumn> columns = new ArrayList<>();
    /** The columns whose values are decimals in strings. */
    private final Set<String> quotedDecimals = new HashSet<>();
    private boolean hasNulls;
    private boolean hasAbsences;

    private JsonDraft(int records) {
        this.records = records;
    }

    static Proposal propose(FileSample sample, FileHead head) throws IOException {
        JsonOutline outline = JsonOutline.of(sample.context(), head.encoding());
        Proposal proposal = head.propose("json");
        boolean wrapped = !outline.recordPath().isEmpty();
        if (wrapped) {
            proposal.option("record_path", String.join(".", outline.recordPath()),
                    outline.leavesOut() ? "CHECK: the keys outside this array are not read" : "");
        }
        List<Node.Group> roots = sample.trees(outline.records(sample.context(), head.encoding()));
        JsonDraft draft = new JsonDraft(roots.size());
        Map<String, List<Node>> fields = byKey(roots);
        // No column can have an empty name, so such a key is carried.
        fields.remove("");
        fields.forEach((key, nodes) -> draft.add(escaped(key), key, nodes));
        draft.finish(proposal, wrapped || head.text().stripLeading().startsWith("[") ? "array" : "ndjson");
        return proposal;
    }

    private void finish(Proposal proposal, String format) {
        boolean bare = columns.stream()
                .anyMatch(column -> column.typing().kind() == Kind.DECIMAL && !quotedDecimals.contains(column.name()));
        if (bare) {
            columns.replaceAll(column -> quotedDecimals.contains(column.name())
                    ? column.typed(InferredType.text("as a decimal it would be written without quotes"),
                            column.nullable())
                    : column);
        }
        if (columns.isEmpty()) {
            columns.add(ProposedColumn.text("id").typed(InferredType.of(Kind.ANY, "the sample has no fields"), true));
        }
        proposal.declare(columns);
        proposal.writeJson(format, bare, hasNulls);
        if (hasNulls && hasAbsences) {
            proposal.remarks.add("The sample has both nulls and absent keys. Both are written as null.");
        }
    }

    /** @param nodes what the records have in one place */
    private void add(String name, String field, List<Node> nodes) {
        FileSample.requireShortName(field);
        List<Node> present = nodes.stream().filter(node -> !node.equals(Node.NULL)).toList();
        Map<String, List<Node>> members = membersToFlatten(nodes, present);
        hasNulls |= present.size() < nodes.size();
        if (!members.isEmpty()) {
            members.forEach((key, inner) -> add(name + "." + escaped(key), field + "." + key, inner));
            return;
        }
        hasAbsences |= nodes.size() < records;
        ProposedColumn column = ProposedColumn.text(name).reading(field);
        Optional<InferredType> items = NodeTypes.ofItems(present);
        InferredType typing = items.orElseGet(() -> NodeTypes.of(present));
        if (typing.kind() == Kind.DECIMAL && NodeTypes.areStrings(present)) {
            quotedDecimals.add(name);
        }
        columns.add((items.isPresent() ? column.multiple() : column).typed(typing, present.size() < records));
        FileSample.requireFewColumns(columns.size());
    }

    /**
     * Empty unless these are objects that should become dotted columns. One that is ever null or empty would not be
     * written back so, and stays whole unless that costs its numbers their digits.
     */
    private static Map<String, List<Node>> membersToFlatten(List<Node> nodes, List<Node> present) {
        List<Node.Group> objects = present.stream()
                .filter(Node.Group.class::isInstance)
                .map(Node.Group.class::cast)
                .toList();
        boolean everVacant = present.size() < nodes.size()
                || objects.stream().anyMatch(object -> object.members().isEmpty());
        if (objects.size() < present.size() || (everVacant && present.stream().allMatch(NodeTypes::keepsDigits))) {
            return Map.of();
        }
        Map<String, List<Node>> members = byKey(objects);
        return members.size() > MOST_KEYS || members.containsKey("") ? Map.of() : members;
    }

    private static Map<String, List<Node>> byKey(List<Node.Group> objects) {
        Map<String, List<Node>> members = new LinkedHashMap<>();
        for (Node.Group object : objects) {
            for (Node.Member member : object.members()) {
                members.computeIfAbsent(member.key(), key -> new ArrayList<>()).add(member.node());
            }
        }
        return members;
    }

    /** The step of a column's name that an output writes as this key. */
    private static String escaped(String key) {
        return SPECIAL_IN_NAME.matcher(key).replaceAll("\\\\$0");
    }

    /** Types values that their file has typed in part, so that a JSON output gives a string or a number back as one. */
    private static final class NodeTypes {
        private static final String AS_STRINGS = "CHECK: in it, a number too large for an int or a float is a string";

        private NodeTypes() {}

        /** @param nodes a column's values, without the nulls */
        static InferredType of(List<Node> nodes) {
            Set<Kind> kinds = nodes.stream().map(NodeTypes::kindOf).collect(Collectors.toSet());
            if (kinds.size() != 1) {
                return kinds.isEmpty()
                        ? InferredType.of(Kind.ANY, "has no value in the sample")
                        : whole(Kind.ANY, nodes);
            }
            Kind kind = kinds.iterator().next();
            if (kind == Kind.STRING) {
                InferredType typing = TextTypes.of(texts(nodes));
                return typing.kind() == Kind.INT || typing.kind() == Kind.BOOL ? InferredType.TEXT : typing;
            }
            return kind == Kind.NUMERIC ? ofNumbers(texts(nodes)) : whole(kind, nodes);
        }

        /** The type for a {@code multiple} column, if these are arrays of nothing but numbers, strings or bools. */
        static Optional<InferredType> ofItems(List<Node> nodes) {
            if (!nodes.stream().allMatch(Node.Items.class::isInstance)) {
                return Optional.empty();
            }
            List<Node> items = nodes.stream().flatMap(node -> ((Node.Items) node).items().stream()).toList();
            InferredType typing = areStrings(items) && !items.isEmpty() ? InferredType.TEXT : of(items);
            return Optional.of(typing)
                    .filter(found -> found.kind().isNumber() || found.kind() == Kind.STRING
                            || found.kind() == Kind.BOOL);
        }

        static boolean areStrings(List<Node> nodes) {
            return nodes.stream().allMatch(node -> kindOf(node) == Kind.STRING);
        }

        /** Whether its numbers are written as they were read even if no column gives them a type. */
        static boolean keepsDigits(Node node) {
            return switch (node) {
                case Node.Leaf(RawValue.Digits number) -> JsonText.COMPACT.of(number.untyped()).equals(number.digits());
                case Node.Leaf other -> true;
                case Node.Items(List<Node> items) -> items.stream().allMatch(NodeTypes::keepsDigits);
                case Node.Group group -> group.members().stream().allMatch(member -> keepsDigits(member.node()));
            };
        }

        private static InferredType whole(Kind kind, List<Node> nodes) {
            return InferredType.of(kind, nodes.stream().allMatch(NodeTypes::keepsDigits) ? "" : AS_STRINGS);
        }

        /** A decimal is exact, so the most that it changes is to spell an exponent out. */
        private static InferredType ofNumbers(List<String> digits) {
            if (digits.stream().allMatch(TextTypes::isInt)) {
                return InferredType.of(Kind.INT);
            }
            if (digits.stream().allMatch(TextTypes::isDecimal)) {
                return InferredType.of(Kind.DECIMAL);
            }
            return digits.stream().allMatch(number -> TextTypes.decimal(number) != null)
                    ? InferredType.of(Kind.DECIMAL, "the same numbers are written, with no exponent")
                    : InferredType
                            .text("CHECK: a decimal cannot hold these numbers, so their digits are written as strings");
        }

        private static Kind kindOf(Node node) {
            return switch (node) {
                case Node.Leaf(RawValue raw) -> raw instanceof RawValue.Digits ? Kind.NUMERIC : raw.untyped().kind();
                case Node.Items items -> Kind.ARRAY;
                case Node.Group group -> Kind.MAP;
            };
        }

        private static List<String> texts(List<Node> leaves) {
            return leaves.stream()
                    .map(Node::raw)
                    .map(raw -> raw instanceof RawValue.Digits(StringValue digits) ? digits : raw.untyped())
                    .map(ValueText::of)
                    .toList();
        }
    }
}
