package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.edi.edit.EditRule;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/**
 * The keys with which an output edits the messages that its rows were read from.
 *
 * @param span of {@code edit}
 */
public record EditConfig(Items<Rule> rules, boolean rejectText, Span span) {

    /** The keys that say how rows are written, which an output of whole messages does not do. */
    static final List<String> KEYS_FOR_ROWS = List.of("mapping", "exclude", "include_unmapped",
            "include_correlation_keys", "schema", "preserve_nulls", "join_values", "reconstruct_envelope", "after",
            "group_by", "limit");

    static final Keys KEYS = new Keys("the edits of an output");
    private static final OptionalKey<Items<Rule>> EDIT = KEYS.optional("edit", Shapes.listOf(Rule.SHAPE),
            "Writes the message that each row was read from, changed by these rules in order.");
    private static final Key<Boolean> REJECT_TEXT = KEYS.withDefault("reject_text", Shapes.BOOL, false,
            "Whether the reject of a message that cannot be edited holds its text and its row's values.");

    /** One item of {@code edit}. */
    public record Rule(SourceText record, Optional<SourceText> when, MappingEntries<SourceText> set,
            Spanned<EditRule.Drop> drop, Optional<Lookup> lookup) {

        private static final Shape<EditRule.Drop> DROP_SHAPE = Shapes.either(
                Shapes.BOOL.map(drops -> drops ? EditRule.Drop.SEGMENT : EditRule.Drop.NOTHING),
                Shapes.oneOf("block").map(word -> EditRule.Drop.BLOCK));

        private static final Keys KEYS = new Keys("a rule of `edit`").mistakenFor("segment", "record");
        private static final Key<SourceText> RECORD = KEYS.required("record", Shapes.SOURCE_TEXT,
                "The segments to change: an id, perhaps with a filter, as in `N1[ST]`.");
        private static final OptionalKey<SourceText> WHEN = KEYS.optional("when", Shapes.CXL,
                "A CXL condition on the row. Unless it is true, the rule leaves the message alone.");
        private static final OptionalKey<MappingEntries<SourceText>> SET = KEYS.optional("set",
                Shapes.mapOf(Shapes.CXL),
                "From a path in the segment to the CXL expression for its new value. `it` is the old one.");
        private static final Key<EditRule.Drop> DROP = KEYS.withDefault("drop", DROP_SHAPE, EditRule.Drop.NOTHING,
                "`true` removes the segment, and `block` the whole block that it opens.");
        private static final OptionalKey<Lookup> LOOKUP = KEYS.optional("lookup", Lookup.SHAPE,
                "Finds a record of another node for each segment. `set` reads it as `NODE.COLUMN`.");
        private static final Shape<Rule> SHAPE = KEYS.readAs(Rule::read);

        private static Rule read(Fields fields) {
            boolean drops = fields.get(DROP) != EditRule.Drop.NOTHING;
            if (drops) {
                fields.refuseBeside(DROP, List.of(SET.name()), "a segment is either changed or removed");
            } else if (!fields.has(SET) && !fields.hasErrors()) {
                fields.diagnostics().error(Code.MISSING_KEY, fields.span(), "a rule of `edit` needs `set` or `drop`");
            }
            Rule rule = new Rule(fields.get(RECORD), fields.get(WHEN), Partial.entries(fields, SET),
                    fields.spanned(DROP), fields.get(LOOKUP));
            return fields.isBroken(LOOKUP) ? rule.withoutSet() : rule;
        }

        /** So that the columns of a broken {@code lookup} are not reported as unknown. */
        private Rule withoutSet() {
            return new Rule(record, when, MappingEntries.none(), drop, lookup);
        }
    }

    /** @param on from a column of {@code input} to a path */
    public record Lookup(SourceText input, MappingEntries<SourceText> on, CombineNode.OnMiss onMiss) {

        private static final Keys KEYS = new Keys("`lookup`").mistakenFor("where", "on");
        private static final Key<SourceText> INPUT = KEYS.required("input", Shapes.SOURCE_TEXT,
                "The node to look in, as `NODE` or `NODE.PORT`.");
        private static final Key<MappingEntries<SourceText>> ON = KEYS.required("on", Shapes.mapOf(Shapes.SOURCE_TEXT),
                "From a column of that node to the path whose item it must equal.");
        private static final Key<CombineNode.OnMiss> ON_MISS = KEYS.withDefault("on_miss",
                Shapes.oneOf(CombineNode.OnMiss.class), CombineNode.OnMiss.NULL_FIELDS,
                "Without a match: run the rule with nulls, leave the segment alone, or fail the message.");
        private static final Shape<Lookup> SHAPE = KEYS.readAs(Lookup::read);

        private static Lookup read(Fields fields) {
            if (fields.get(ON).keys().isEmpty() && fields.get(ON).complete()) {
                fields.diagnostics().error(Code.INVALID_VALUE, fields.keySpan(ON), "`on` must have at least one entry");
            }
            return new Lookup(fields.get(INPUT), fields.get(ON), fields.get(ON_MISS));
        }
    }

    /** The nodes that its rules look in, one for each {@code lookup}. */
    List<SourceText> references() {
        return rules.values().stream().flatMap(rule -> rule.lookup().stream()).map(Lookup::input).toList();
    }

    static Optional<EditConfig> read(Fields fields) {
        if (!fields.has(EDIT)) {
            if (fields.has(REJECT_TEXT)) {
                fields.diagnostics().error(Code.CONFLICT, fields.keySpan(REJECT_TEXT), "`reject_text` needs `edit`");
            }
            return Optional.empty();
        }
        fields.refuseBeside(EDIT, KEYS_FOR_ROWS, "an output with `edit` writes whole messages, and no columns");
        fields.refuseBeside(EDIT, List.of("set"), "put it into a rule, as in `edit: [{record: PID, set: {…}}]`");
        return Optional.of(new EditConfig(Partial.items(fields, EDIT), fields.get(REJECT_TEXT), fields.keySpan(EDIT)));
    }
}
