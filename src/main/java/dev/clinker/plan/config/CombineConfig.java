package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.yaml.DeclaredKey;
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
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A combine.
 *
 * @param qualifiers one for each reference of its wiring
 */
public record CombineConfig(List<Spanned<String>> qualifiers, Join join) implements NodeBody {
    private static final Keys NAMED_KEYS = new Keys("`propagate_ck`");
    private static final Key<Items<String>> NAMED = NAMED_KEYS.required("named", Shapes.nonEmptyListOf(Shapes.TEXT),
            "Columns of the correlation keys whose groups a row joins.");
    private static final Shape<CombineNode.Propagation> PROPAGATION = Shapes.either(
            Shapes.oneOf("driver", "all").map(CombineConfig::propagation),
            NAMED_KEYS.readAs(fields -> new CombineNode.Propagation.Named(fields.get(NAMED).spanned())));

    private static final Keys KEYS = new Keys("a combine's `config`")
            .mistakenFor("on", "where")
            .mistaken("how", "a record without a match is kept, as in a left join; `on_miss: skip` drops it")
            .hint("strategy", Shapes.oneOf("auto", "grace_hash"), "Accepted; changes nothing.")
            .hint("correlation_fanout_policy", Shapes.oneOf("any", "all", "primary"), "Accepted; changes nothing.");
    private static final Key<SourceText> WHERE = KEYS.required("where", Shapes.CXL,
            "The condition under which records match.");
    private static final OptionalKey<SourceText> CXL = KEYS.optional("cxl", Shapes.CXL,
            "The program that builds each row. Required, except with `match: collect`.");
    private static final Key<CombineNode.Match> MATCH = KEYS.withDefault("match",
            Shapes.oneOf(CombineNode.Match.class), CombineNode.Match.ONE,
            "One row on which all matches agree, a row for the first, a row for the first that is not yet taken, a row "
                    + "for each, or one with an array of them. With `pick_by` the default is `first`.");
    private static final OptionalKey<Items<SortFieldConfig>> PICK_BY = KEYS.optional("pick_by",
            Shapes.nonEmptyListOf(SortFieldConfig.SHAPE),
            "The order of a record's matches, by columns of the other input; input order by default.");
    private static final OptionalKey<Items<SortFieldConfig>> ORDER_BY = KEYS.optional("order_by",
            Shapes.nonEmptyListOf(SortFieldConfig.SHAPE),
            "Under `match: one_to_one`, the order in which the driver's records choose; input order by default.");
    private static final OptionalKey<MappingEntries<String>> UNMATCHED_TO = KEYS.optional("unmatched_to",
            Shapes.mapOf(NameRules.port("unmatched_to")),
            "From a qualifier to the port that gets the unmatched records of that input.");
    private static final OptionalKey<String> KEEP = KEYS.optional("keep", Shapes.oneOf("driver"),
            "Keeps the driver's columns and carried fields. Without it, a row has only what `cxl` emits.");
    private static final Key<CombineNode.OnMiss> ON_MISS = KEYS.withDefault("on_miss",
            Shapes.oneOf(CombineNode.OnMiss.class), CombineNode.OnMiss.NULL_FIELDS,
            "What becomes of a driver record that matches nothing.");
    private static final OptionalKey<String> DRIVE = KEYS.optional("drive", Shapes.TEXT,
            "The qualifier of the driver; by default the first.");
    private static final OptionalKey<Long> MAX_OUTPUT_ROWS = KEYS.optional("max_output_rows", Shapes.longFrom(0),
            "More rows than this fail the job.");
    private static final OptionalKey<CombineNode.Propagation> PROPAGATE_CK = KEYS.optional("propagate_ck",
            PROPAGATION, "Whose correlation groups a row belongs to; by default its driver record's.");

    static final Keys NODE = new Keys("a combine");
    private static final Key<MappingEntries<SourceText>> INPUT = QualifiedInputs.declare(NODE);
    private static final Key<Join> CONFIG = NODE.required("config", KEYS.readAs(CombineConfig::readJoin),
            "How records match, and what is made of them.");

    /**
     * @param program absent under {@code collect}
     * @param onMiss where that key is written, if it is
     * @param needsTwoInputs where a key is written that suits only a combine of two inputs, if one is
     */
    public record Join(
            Optional<SourceText> where,
            Optional<SourceText> program,
            Optional<Spanned<String>> drive,
            CombineNode.Rules rules,
            List<SortFieldConfig> pickBy,
            List<SortFieldConfig> orderBy,
            MappingEntries<String> unmatchedTo,
            Optional<Span> onMiss,
            Optional<Span> needsTwoInputs) {}

    @Override
    public Optional<List<String>> ports() {
        MappingEntries<String> unmatchedTo = join.unmatchedTo();
        Stream<String> named = unmatchedTo.spanned().stream().map(entry -> entry.value().value());
        return unmatchedTo.complete() ? Optional.of(Stream.concat(Stream.of(""), named).toList()) : Optional.empty();
    }

    static NodeParts read(Fields node) {
        QualifiedInputs inputs = QualifiedInputs.read(node, INPUT, 2, "a combine's `input` needs two entries or more");
        return new NodeParts(inputs.wiring(),
                node.find(CONFIG).map(join -> new CombineConfig(inputs.qualifiers(), join.value())));
    }

    private static Join readJoin(Fields fields) {
        CombineNode.Match match = readMatch(fields);
        OptionalLong maxRows = fields.get(MAX_OUTPUT_ROWS).map(OptionalLong::of).orElse(OptionalLong.empty());
        boolean keepsDriver = fields.has(KEEP) || match == CombineNode.Match.COLLECT;
        CombineNode.Rules rules = new CombineNode.Rules(match, fields.get(ON_MISS), keepsDriver, maxRows,
                fields.get(PROPAGATE_CK).orElse(new CombineNode.Propagation.Driver()));
        Optional<Span> needsTwoInputs = Stream.<DeclaredKey<?>>of(PICK_BY, UNMATCHED_TO, MATCH)
                .filter(key -> key.equals(MATCH) ? match == CombineNode.Match.ONE_TO_ONE : fields.has(key))
                .findFirst()
                .map(fields::keySpan);
        return new Join(fields.find(WHERE).map(Spanned::value), readProgram(fields), fields.find(DRIVE), rules,
                Partial.items(fields, PICK_BY).values(), Partial.items(fields, ORDER_BY).values(),
                Partial.entries(fields, UNMATCHED_TO),
                fields.has(ON_MISS) ? Optional.of(fields.keySpan(ON_MISS)) : Optional.empty(), needsTwoInputs);
    }

    private static CombineNode.Match readMatch(Fields fields) {
        CombineNode.Match match = fields.has(PICK_BY) && !fields.has(MATCH)
                ? CombineNode.Match.FIRST
                : fields.get(MATCH);
        if (fields.isBroken(MATCH)) {
            return match;
        }
        if (fields.has(PICK_BY) && match == CombineNode.Match.ONE) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(PICK_BY),
                    "`pick_by` chooses among matches, but under `match: one` they must all agree")
                    .help("remove `match`, to take the first in that order")
                    .related("`match` is set here", fields.keySpan(MATCH));
        }
        if (fields.has(ORDER_BY) && match != CombineNode.Match.ONE_TO_ONE) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(ORDER_BY), "`order_by` needs `match: one_to_one`")
                    .help("`pick_by` orders a record's matches, and an output's `sort_order` orders the rows");
        }
        return match;
    }

    private static Optional<SourceText> readProgram(Fields fields) {
        Optional<SourceText> program = fields.find(CXL).map(Spanned::value);
        if (fields.isBroken(MATCH)) {
            return program.filter(text -> !text.text().isBlank());
        }
        if (fields.get(MATCH) != CombineNode.Match.COLLECT) {
            if (program.isEmpty() && !fields.isBroken(CXL)) {
                fields.diagnostics().error(Code.MISSING_KEY, fields.span(), "a combine's `config` needs `cxl`")
                        .help("emit the columns of its rows there; only `match: collect` does without");
            }
            return program;
        }
        if (program.filter(text -> !text.text().isBlank()).isPresent()) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(CXL), "`match: collect` takes no `cxl`")
                    .help("remove it, and work on the array in a transform after this node")
                    .related("`match` is set here", fields.keySpan(MATCH));
        }
        return Optional.empty();
    }

    private static CombineNode.Propagation propagation(String word) {
        return word.equals("all") ? new CombineNode.Propagation.All() : new CombineNode.Propagation.Driver();
    }
}
