package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.yaml.Entries;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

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
            "One row on which all matches agree, a row for the first, a row for each, or one with an array of them.");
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
    private static final Key<Entries<SourceText>> INPUT = NODE.required("input", Shapes.mapOf(Shapes.SOURCE_TEXT),
            "From qualifier to the node to read, as `NODE` or `NODE.PORT`.");
    private static final Key<Join> CONFIG = NODE.required("config", KEYS.readAs(CombineConfig::readJoin),
            "How records match, and what is made of them.");

    /** @param program absent under {@code collect} */
    public record Join(
            Optional<SourceText> where,
            Optional<SourceText> program,
            Optional<Spanned<String>> drive,
            CombineNode.Rules rules) {}

    static NodeParts read(Fields node) {
        Entries<SourceText> inputs = Partial.entries(node, INPUT);
        boolean complete = node.find(INPUT).isPresent() && inputs.complete();
        if (complete && inputs.keys().size() < 2) {
            node.diagnostics().error(Code.BAD_WIRING, node.keySpan(INPUT),
                    "a combine's `input` needs two entries or more, but has " + inputs.keys().size())
                    .help("give each input a qualifier, as in `input: {o: orders, c: customers}`");
            complete = false;
        }
        List<Entries.Entry<SourceText>> usable = inputs.spanned().stream()
                .filter(entry -> checkQualifier(entry.key(), node.diagnostics()))
                .toList();
        Wiring wiring = new Wiring(usable.stream().map(entry -> entry.value().value()).toList(),
                complete && usable.size() == inputs.keys().size());
        List<Spanned<String>> qualifiers = usable.stream().map(Entries.Entry::key).toList();
        return new NodeParts(wiring, node.find(CONFIG).map(join -> new CombineConfig(qualifiers, join.value())));
    }

    private static boolean checkQualifier(Spanned<String> qualifier, Diagnostics diagnostics) {
        if (!Names.check(qualifier, "qualifier", diagnostics)) {
            return false;
        }
        boolean usable = !qualifier.value().contains(".") && !qualifier.value().startsWith("$");
        if (!usable) {
            diagnostics.error(Code.INVALID_NAME, qualifier.span(),
                    "the qualifier `%s` in `input` may not hold a `.` or start with `$`".formatted(qualifier.value()))
                    .help("CXL names a column as `QUALIFIER.COLUMN`, so choose a plain word");
        }
        return usable;
    }

    private static Join readJoin(Fields fields) {
        OptionalLong maxRows = fields.get(MAX_OUTPUT_ROWS).map(OptionalLong::of).orElse(OptionalLong.empty());
        boolean keepsDriver = fields.has(KEEP) || fields.get(MATCH) == CombineNode.Match.COLLECT;
        CombineNode.Rules rules = new CombineNode.Rules(fields.get(MATCH), fields.get(ON_MISS), keepsDriver, maxRows,
                fields.get(PROPAGATE_CK).orElse(new CombineNode.Propagation.Driver()));
        return new Join(fields.find(WHERE).map(Spanned::value), readProgram(fields), fields.find(DRIVE), rules);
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
