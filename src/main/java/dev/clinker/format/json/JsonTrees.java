package dev.clinker.format.json;

import static dev.clinker.record.Category.MALFORMED_RECORD;

import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.format.text.Lines;
import dev.clinker.record.BoolValue;
import dev.clinker.record.JsonSyntax;
import dev.clinker.record.JsonValues;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** Parses one record into a tree. A fault that leaves the grammar whole is noted, and the rest is still read. */
final class JsonTrees {
    private static final Group NO_FIELDS = new Group(List.of());

    private final JsonParser parser;
    private final RecordMeter meter;
    private @Nullable RecordFailure fault;

    private JsonTrees(JsonParser parser, RecordMeter meter) {
        this.parser = parser;
        this.meter = meter;
    }

    /** The record that starts at the parser's current token, which is left at the record's last. */
    static Tree read(JsonParser parser, RecordMeter meter, long line) {
        meter.restart(line);
        JsonToken first = parser.currentToken();
        JsonTrees trees = new JsonTrees(parser, meter);
        Node root = trees.node(0);
        if (root instanceof Group group) {
            return new Tree(group, line, trees.fault);
        }
        RecordFailure failure = new RecordFailure(MALFORMED_RECORD,
                "a record must be an object, but this is " + describe(first));
        return new Tree(NO_FIELDS, line, failure.withValue(root.raw().untyped()));
    }

    /** See {@link JsonTokens#scalar()}. */
    static Node readScalar(JsonParser parser, RecordMeter meter) {
        JsonTrees trees = new JsonTrees(parser, meter);
        Node node = trees.node(0);
        if (trees.fault != null) {
            throw trees.fault;
        }
        return node;
    }

    /** The record that one line of NDJSON holds. */
    static Tree readLine(Lines lines, RecordMeter meter, long line) {
        StringValue text = StringValue.slice(lines.bytes(), lines.start(), lines.end());
        try (JsonParser parser = JsonSyntax.parser(text.toString())) {
            parser.nextToken();
            Tree tree = read(parser, meter, line);
            if (parser.nextToken() == null) {
                return tree;
            }
            return malformed(text, line, parser.currentTokenLocation(), "text follows the end of the record");
        } catch (JacksonException malformed) {
            return malformed(text, line, malformed.getLocation(), JsonSyntax.cause(malformed));
        }
    }

    /** The record that one item of an array holds; null unless the text is exactly one JSON value. */
    static @Nullable Tree readItem(StringValue text, RecordMeter meter, long line) {
        try (JsonParser parser = JsonSyntax.parser(text.toString())) {
            Tree tree = parser.nextToken() == null ? null : read(parser, meter, line);
            return parser.nextToken() == null ? tree : null;
        } catch (JacksonException malformed) {
            return null;
        }
    }

    /** What kind of value starts with the token, for a message. */
    static String describe(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "a string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
            default -> "`" + token.asString() + "`";
        };
    }

    private static Tree malformed(StringValue text, long line, @Nullable TokenStreamLocation place, String cause) {
        String column = place == null ? "" : " at column " + place.getColumnNr();
        RecordFailure failure = new RecordFailure(MALFORMED_RECORD, "malformed JSON" + column + ": " + cause);
        return new Tree(NO_FIELDS, line, failure.withValue(text));
    }

    private Node node(int depth) {
        meter.countNode();
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth > JsonValues.MAX_DEPTH) {
            note(JsonValues.tooDeep(MALFORMED_RECORD));
            parser.skipChildren();
            return Node.NULL;
        }
        return switch (token) {
            case START_OBJECT -> object(depth + 1);
            case START_ARRAY -> array(depth + 1);
            case VALUE_STRING -> Node.of(StringValue.of(text()));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Node.ofDigits(StringValue.of(parser.getString()));
            case VALUE_TRUE, VALUE_FALSE -> Node.of(BoolValue.of(parser.getBooleanValue()));
            case VALUE_NULL -> Node.NULL;
            default -> throw new IllegalStateException("no value starts with " + token);
        };
    }

    private Node object(int depth) {
        List<Member> members = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = text();
            if (!keys.add(key) && fault == null) {
                note(JsonValues.repeatedKey(key, MALFORMED_RECORD).inField(key));
            }
            parser.nextToken();
            members.add(new Member(key, node(depth)));
        }
        return new Group(members);
    }

    private Node array(int depth) {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(node(depth));
        }
        return new Node.Items(items);
    }

    private String text() {
        try {
            return JsonValues.text(parser, MALFORMED_RECORD);
        } catch (RecordFailure halfPair) {
            note(halfPair);
            return parser.getString().replaceAll("\\p{Cs}", "\uFFFD");
        }
    }

    private void note(RecordFailure failure) {
        fault = fault == null ? failure : fault;
    }
}
