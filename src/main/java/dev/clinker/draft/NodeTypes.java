package dev.clinker.draft;

import dev.clinker.format.convert.Raw;
import dev.clinker.format.nested.Node;
import dev.clinker.record.JsonText;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Types values that their file has typed in part, so that a JSON output gives a string or a number back as one. */
final class NodeTypes {
    private static final String AS_STRINGS = "CHECK: in it, a number too large for an int or a float is a string";

    private NodeTypes() {}

    /** @param nodes a column's values, without the nulls */
    static Typing of(List<Node> nodes) {
        Set<Kind> kinds = nodes.stream().map(NodeTypes::kindOf).collect(Collectors.toSet());
        if (kinds.size() != 1) {
            return kinds.isEmpty() ? Typing.of(Kind.ANY, "has no value in the sample") : whole(Kind.ANY, nodes);
        }
        Kind kind = kinds.iterator().next();
        if (kind == Kind.STRING) {
            Typing typing = TextTypes.of(texts(nodes));
            return typing.kind() == Kind.INT || typing.kind() == Kind.BOOL ? Typing.TEXT : typing;
        }
        return kind == Kind.NUMERIC ? ofNumbers(texts(nodes)) : whole(kind, nodes);
    }

    /** The type for a {@code multiple} column, if these are arrays of nothing but numbers, strings or bools. */
    static Optional<Typing> ofItems(List<Node> nodes) {
        if (!nodes.stream().allMatch(Node.Items.class::isInstance)) {
            return Optional.empty();
        }
        List<Node> items = nodes.stream().flatMap(node -> ((Node.Items) node).items().stream()).toList();
        Typing typing = areStrings(items) && !items.isEmpty() ? Typing.TEXT : of(items);
        return Optional.of(typing)
                .filter(found -> found.kind().isNumber() || found.kind() == Kind.STRING || found.kind() == Kind.BOOL);
    }

    static boolean areStrings(List<Node> nodes) {
        return nodes.stream().allMatch(node -> kindOf(node) == Kind.STRING);
    }

    /** Whether its numbers are written as they were read even if no column gives them a type. */
    static boolean keepsDigits(Node node) {
        return switch (node) {
            case Node.Leaf(Raw.Digits number) -> JsonText.COMPACT.of(number.untyped()).equals(number.digits());
            case Node.Leaf other -> true;
            case Node.Items(List<Node> items) -> items.stream().allMatch(NodeTypes::keepsDigits);
            case Node.Group group -> group.members().stream().allMatch(member -> keepsDigits(member.node()));
        };
    }

    private static Typing whole(Kind kind, List<Node> nodes) {
        return Typing.of(kind, nodes.stream().allMatch(NodeTypes::keepsDigits) ? "" : AS_STRINGS);
    }

    /** A decimal is exact, so the most that it changes is to spell an exponent out. */
    private static Typing ofNumbers(List<String> digits) {
        if (digits.stream().allMatch(TextTypes::isInt)) {
            return Typing.of(Kind.INT);
        }
        if (digits.stream().allMatch(TextTypes::isDecimal)) {
            return Typing.of(Kind.DECIMAL);
        }
        return digits.stream().allMatch(number -> TextTypes.decimal(number) != null)
                ? Typing.of(Kind.DECIMAL, "the same numbers are written, with no exponent")
                : Typing.text("CHECK: a decimal cannot hold these numbers, so their digits are written as strings");
    }

    private static Kind kindOf(Node node) {
        return switch (node) {
            case Node.Leaf(Raw raw) -> raw instanceof Raw.Digits ? Kind.NUMERIC : raw.untyped().kind();
            case Node.Items items -> Kind.ARRAY;
            case Node.Group group -> Kind.MAP;
        };
    }

    private static List<String> texts(List<Node> leaves) {
        return leaves.stream()
                .map(Node::raw)
                .map(raw -> raw instanceof Raw.Digits(StringValue digits) ? digits : raw.untyped())
                .map(ValueText::of)
                .toList();
    }
}
