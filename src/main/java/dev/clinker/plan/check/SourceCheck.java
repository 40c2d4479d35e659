package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.catalog.SourceFormat;
import dev.clinker.format.edi.MessageReadPlan;
import dev.clinker.format.edi.MessageUse;
import dev.clinker.plan.check.PipelineCheck.CheckContext;
import dev.clinker.plan.config.DeclaredOrderConfig;
import dev.clinker.plan.config.GroupingConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.SortFieldConfig;
import dev.clinker.plan.config.SourceConfig;
import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.graph.SourceGroups;
import dev.clinker.plan.graph.SourceGroups.Granularity;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.SourceNode.DeclaredOrder;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Has a source's format plan its reading, and starts the flow of its rows. */
final class SourceCheck {
    private SourceCheck() {}

    static CheckedNode check(SourceConfig config, Site site) {
        CheckContext context = site.context();
        SourceFormat.Planned planned = config.format()
                .plan(context.header().dateFormats(), context.files()::yaml, site.diagnostics());
        OptionalInt watermark = config.watermark()
                .map(column -> eventTimeColumn(column, planned, site))
                .orElse(OptionalInt.empty());
        DeclaredOrder order = declaredOrder(config.order(), planned, site);
        Flow declared = Flow.of(planned.schema(), List.of(), !planned.complete(), RowHistory.NONE);
        Predicate<Destinations.Use> reaches = use -> context.destinations().reach(site.name(), use, planned.format());
        boolean echoed = reaches.test(Destinations.Use.WRITES_ROWS);
        boolean acknowledged = reaches.test(Destinations.Use.ACKNOWLEDGES);
        Granularity granularity = granularity(config.grouping(), planned, echoed, acknowledged, site);
        SourceGroups groups = context.marking().ofSource(config.grouping(), granularity, declared, site);
        Optional<SourceNode> node = planned.readPlan()
                .map(plan -> plan instanceof MessageReadPlan messages
                        ? messages.with(new MessageUse(groups.wholeMessages(), echoed,
                                reaches.test(Destinations.Use.EDITS), acknowledged))
                        : plan)
                .map(plan -> new SourceNode(site.name(), site.span(), planned.format(), config.files(), plan,
                        order, groups, watermark));
        Schema schema = node.map(SourceNode::schema).orElse(planned.schema());
        List<Lineage> lineage = schema.columns().stream()
                .map(column -> column.hidden() ? Lineage.NONE : Lineage.of(site.name(), column.name()))
                .toList();
        RowHistory provenance = node.map(source -> RowHistory.ofSource(source, planned.widensExplicitly()))
                .orElseGet(() -> RowHistory.ofBrokenSource(site.name(), planned.widensExplicitly()));
        return new CheckedNode(node.map(PlanNode.class::cast),
                Flow.of(schema, lineage, !planned.complete(),
                        config.timed() ? provenance : provenance.untimedBy(site.name())));
    }

    /** @param echoed whether the rows reach an output of the source's own format */
    private static Granularity granularity(GroupingConfig grouping, SourceFormat.Planned planned, boolean echoed,
            boolean acknowledged, Site site) {
        grouping.asksFor(Granularity.MESSAGE).ifPresent(span -> checkWholeMessages(planned, span, site));
        if (acknowledged) {
            grouping.granularity().filter(written -> written.value() != Granularity.MESSAGE)
                    .ifPresent(written -> site.diagnostics().error(Code.CONFLICT, written.span(),
                            "an output acknowledges `%s`, so its `dlq_granularity` must be `message`"
                                    .formatted(site.name()))
                            .help("remove the key; an answer accepts or rejects each message as a whole"));
        }
        boolean rewritesSegments = echoed && planned.readPlan().orElse(null) instanceof MessageReadPlan messages
                && messages.givesSegments();
        Granularity chosen = grouping.granularity().map(Spanned::value)
                .orElse(rewritesSegments || acknowledged ? Granularity.MESSAGE : Granularity.RECORD);
        // Where the first failure ends the job, no message has to wait.
        return chosen == Granularity.MESSAGE && !site.context().marking().rejects() ? Granularity.RECORD : chosen;
    }

    private static void checkWholeMessages(SourceFormat.Planned planned, Span span,
            Site site) {
        if (planned.readPlan().filter(plan -> !(plan instanceof MessageReadPlan)).isPresent()) {
            site.diagnostics().error(Code.CONFLICT, span, "`dlq_granularity: message` needs a format that has "
                    + "messages (`hl7`, `x12`, `edifact` or `swift`), but the source is `" + planned.format() + "`")
                    .help("`document` rejects whole files, and a `correlation_key` groups of records");
        }
    }

    private static @Nullable DeclaredOrder declaredOrder(DeclaredOrderConfig config, SourceFormat.Planned planned,
            Site site) {
        site.withoutRepeats(config.fields().stream().map(SortFieldConfig::field).toList(),
                "`sort_order` lists `%s` twice");
        List<SortField> fields = new KeyColumns(site, declared(planned)).order(config.fields(), "sort_order");
        return fields.isEmpty() ? null : new DeclaredOrder(fields, config.enforced());
    }

    /** Only for finding columns in. */
    private static Flow declared(SourceFormat.Planned planned) {
        return Flow.of(planned.schema(), List.of(), !planned.complete(), RowHistory.NONE);
    }

    private static OptionalInt eventTimeColumn(Spanned<String> column, SourceFormat.Planned planned, Site site) {
        OptionalInt position = site.column(declared(planned), column, "watermark.column");
        position.ifPresent(found -> {
            Kind kind = planned.schema().column(found).type().kind();
            if (kind != Kind.DATE && kind != Kind.DATE_TIME && kind != Kind.ERROR) {
                site.diagnostics().error(Code.INVALID_VALUE, column.span(),
                        "`watermark.column` names `%s`, whose type is %s".formatted(column.value(), kind))
                        .help("an event time is a `date_time` or a `date`");
            }
        });
        return position;
    }

    /** For {@link CheckContext#sourceNames()}. */
    static Map<String, String> pathNames(NodeList nodes) {
        Map<String, String> names = new LinkedHashMap<>();
        for (NodeConfig node : nodes.all()) {
            if (node.body().orElse(null) instanceof SourceConfig source
                    && source.files().matcher() instanceof FileMatcher.ByPath matcher) {
                names.put(node.name().value(), UserPaths.stem(matcher.path()));
            } else if (node.mayBe("source")) {
                names.put(node.name().value(), node.name().value());
            }
        }
        return names;
    }
}
