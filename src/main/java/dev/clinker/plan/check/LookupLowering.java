package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.CombineConfig;
import dev.clinker.plan.config.EditConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.Editing;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Checks the {@code lookup} of one rule of an {@code edit}, and makes a combine of it: see {@link LookupNode}. */
final class LookupLowering {

    private static final String SEGMENTS = "segments";
    private static final String TABLE = "table";

    private final EditConfig.Lookup config;
    private final int rule;
    private final Site.Inflow table;
    private final Site site;
    private final String qualifier;
    private final List<String> terms = new ArrayList<>();

    /** @param rule its place in {@code edit}, from 0 */
    LookupLowering(EditConfig.Lookup config, int rule, Site.Inflow table, Site site) {
        this.config = config;
        this.rule = rule;
        this.table = table;
        this.site = site;
        this.qualifier = StringUtils.substringBefore(config.input().text(), '.');
        config.on().spanned().forEach(entry -> site.column(flow(), entry.key(), "on")
                .ifPresent(position -> addTerm(flow().schema().column(position), entry.key().span())));
    }

    int rule() {
        return rule;
    }

    Flow flow() {
        return table.flow();
    }

    /** Those of the node that it looks in, as the rule's expressions name them. */
    List<Column> qualifiedColumns() {
        boolean padded = config.onMiss() == CombineNode.OnMiss.NULL_FIELDS;
        return flow().schema().columns().stream()
                .map(column -> new Column(qualifier + "." + column.name(),
                        padded ? column.type().orNull() : column.type(), column.hidden()))
                .toList();
    }

    Editing.Lookup plan(List<Editing.Assignment> set) {
        Schema qualified = new Schema(qualifiedColumns());
        List<Integer> read = set.stream().flatMap(each -> each.value().reads().columns().stream())
                .map(qualified::indexOf)
                .filter(position -> position >= 0)
                .distinct()
                .toList();
        return new Editing.Lookup(qualifier, config.onMiss(), terms.size(), qualified.size(), read,
                Column.hidden("$matches." + rule, Type.ANY));
    }

    /**
     * Only for a rule without mistakes.
     *
     * @param editing whose last rule is this one
     * @param rows the columns of what comes by {@code input}
     */
    List<PlanNode> nodes(Editing editing, Port input, Schema rows) {
        Editing.Lookup lookup = Objects.requireNonNull(editing.rules().getLast().lookup());
        Schema keyed = new Schema(Stream.concat(
                IntStream.range(0, lookup.keys()).mapToObj(key -> Column.of(keyName(key), Type.STRING.orNull())),
                Stream.of(Column.of("row", Type.ANY))).toList());
        LookupNode keys = new LookupNode(name("keys"), span(), input, LookupNode.Side.KEYS, editing, keyed);
        return combine(keys, lookup).stream()
                .flatMap(combine -> Stream.of(keys, combine,
                        new LookupNode(name("matches"), span(), new Port(combine.name(), 0), LookupNode.Side.MATCHES,
                                editing, rows.followedBy(List.of(lookup.matches())))))
                .toList();
    }

    /** It takes every match, so that it rejects nothing: whether they agree depends on the segment. */
    private Optional<PlanNode> combine(LookupNode keys, Editing.Lookup lookup) {
        StringBuilder program = new StringBuilder("emit found = " + inTable(config.on().keys().getFirst().value()));
        for (int position : lookup.read()) {
            program.append("\nemit value" + position + " = " + inTable(flow().schema().column(position).name()));
        }
        CombineConfig.Join join = new CombineConfig.Join(Optional.of(cxl(String.join(" and ", terms))),
                Optional.of(cxl(program.toString())), Optional.empty(),
                new CombineNode.Rules(CombineNode.Match.ALL, CombineNode.OnMiss.NULL_FIELDS, true, OptionalLong.empty(),
                        new CombineNode.Propagation.Driver()),
                List.of(), List.of(), MappingEntries.none(), Optional.empty(), Optional.empty());
        CombineConfig combine = new CombineConfig(
                List.of(new Spanned<>(SEGMENTS, span()), new Spanned<>(TABLE, span())), join);
        Flow ofKeys = Flow.of(keys.schema(), Collections.nCopies(keys.schema().size(), Lineage.NONE), false,
                RowHistory.NONE);
        NodeConfig node = new NodeConfig(new Spanned<>(name("lookup"), span()), true, Optional.of("combine"),
                site.config().wiring(), Optional.of(combine));
        List<Site.Inflow> inputs = List.of(new Site.Inflow(new Port(keys.name(), 0), ofKeys, span(), false), table);
        return CombineCheck
                .check(combine, new Site(node, true, inputs, site.context(), site.namespace(), site.diagnostics()))
                .node();
    }

    /** An item is text, which is read as a number to meet a column of numbers. */
    private void addTerm(Column column, Span span) {
        Kind kind = column.type().kind();
        if (!Set.of(Kind.STRING, Kind.ANY, Kind.INT, Kind.DECIMAL, Kind.ERROR).contains(kind)) {
            site.diagnostics().error(Code.TYPE_MISMATCH, span,
                    "an item cannot be matched with `%s`, whose type is %s".formatted(column.name(), kind))
                    .help("make it a `string`, spelled as the messages spell it");
        }
        String conversion = kind == Kind.INT || kind == Kind.DECIMAL ? ".try_" + kind + "()" : "";
        terms.add(SEGMENTS + "." + keyName(terms.size()) + conversion + " == " + inTable(column.name()));
    }

    private static String keyName(int key) {
        return "key" + (key + 1);
    }

    private static String inTable(String column) {
        return TABLE + ".`" + column.replace("`", "``") + "`";
    }

    /** No node of the pipeline has a dot in its name. */
    private String name(String part) {
        return site.name() + "." + part + (rule + 1);
    }

    private Span span() {
        return config.input().span();
    }

    private SourceText cxl(String text) {
        return SourceText.of(new Spanned<>(text, span()));
    }
}
