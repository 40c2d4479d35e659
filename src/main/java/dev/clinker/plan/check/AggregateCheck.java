package dev.clinker.plan.check;

import dev.clinker.cxl.Aggregation;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.AggregateConfig;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Set;

/** Checks an aggregate's keys, program and time window. Its rows start afresh, with nothing but their columns. */
final class AggregateCheck {
    /** The name of no column. Under such a key a program may read any column, and shows only its own mistakes. */
    private static final String UNKNOWN_KEY = "";

    private final AggregateConfig config;
    private final Site site;
    private final Flow input;

    private AggregateCheck(AggregateConfig config, Site site) {
        this.config = config;
        this.site = site;
        this.input = site.input().flow();
    }

    static CheckedNode check(AggregateConfig config, Site site) {
        return new AggregateCheck(config, site).check();
    }

    private CheckedNode check() {
        List<Integer> keys = new KeyColumns(site, input).groupKeys(config.groupBy(), "group_by").stream()
                .map(KeyColumn::position)
                .toList();
        config.window().map(Spanned::span).ifPresent(this::checkWindow);
        RowHistory provenance = input.provenance().aggregated(site.name());
        if (config.program().isEmpty() || !config.groupBy().complete()) {
            config.program().ifPresent(text -> site.context().cxl()
                    .aggregate(text, site.scope(input), List.of(UNKNOWN_KEY), site.diagnostics()));
            return CheckedNode.broken(Flow.UNKNOWN.with(provenance));
        }
        Aggregation program = site.context().cxl().aggregate(config.program().get(), site.scope(input),
                config.groupBy().values().stream().distinct().toList(), site.diagnostics());
        List<Lineage> lineage = program.output().columns().stream()
                .map(column -> site.lineage(program.lineageOf(column.name()), input)
                        .through(program.isCopy(column.name())))
                .toList();
        AggregateNode node = new AggregateNode(site.name(), site.span(), site.input().port(), keys,
                new Schema(keys.stream().map(input.schema()::column).toList()), program,
                config.scope().map(Spanned::value).orElseGet(this::defaultScope),
                config.window().map(Spanned::value).orElse(null),
                input.schema().indexOfHidden(SourceNode.EVENT_TIME),
                site.context().marking().ofAggregate(site.name(), input.schema(), config.groupBy().values()));
        Flow flow = Flow.of(program.output(), lineage, !program.isComplete(), provenance);
        return CheckedNode.of(node, flow.withHidden(node.marks().columns()));
    }

    private AggregateNode.Scope defaultScope() {
        return config.window().isEmpty() && site.context().envelopes().wantsEachDocument(site.name())
                ? AggregateNode.Scope.DOCUMENT
                : AggregateNode.Scope.ALL;
    }

    private void checkWindow(Span window) {
        config.scope().filter(scope -> scope.value() == AggregateNode.Scope.DOCUMENT).ifPresent(scope -> site
                .diagnostics()
                .error(Code.CONFLICT, scope.span(), "`scope: document` cannot stand beside `time_window`")
                .help("time windows span all documents; remove `scope`"));
        Set<String> untimed = input.provenance().untimed();
        if (!untimed.isEmpty()) {
            site.diagnostics().error(Code.CONFLICT, window,
                    "`time_window` needs the event time that a `watermark` gives, but the records of %s have none"
                            .formatted(Suggestions.list(List.copyOf(untimed))))
                    .help("set `watermark: {column: NAME}` on each source; an aggregate's rows have no event time");
        }
    }
}
