package dev.clinker.plan.check;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.DlqConfig;
import dev.clinker.plan.config.ErrorHandlingConfig;
import dev.clinker.plan.config.GroupingConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.graph.AggregateNode.AggregateMarks;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceGroups;
import dev.clinker.plan.graph.SourceGroups.Granularity;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Decides which {@link HiddenColumns} the rows of each node need, from what the whole pipeline asks for. */
final class HiddenColumnPlanner {
    static final Column IDENTITY = Column.hidden(HiddenColumns.IDENTITY, Type.INT);

    private final boolean rejects;
    private final boolean writesRejectFiles;
    private final boolean writesKeys;
    private final Map<String, List<String>> keysBySource = new LinkedHashMap<>();

    HiddenColumnPlanner(ErrorHandlingConfig config, NodeList nodes) {
        DlqConfig dlq = config.dlq();
        this.rejects = config.strategy() == ErrorHandling.Strategy.CONTINUE;
        this.writesRejectFiles = dlq.overall().path().isPresent()
                || dlq.perSource().values().values().stream().anyMatch(rules -> rules.path().isPresent());
        this.writesKeys = nodes.all().stream().anyMatch(
                node -> node.body().orElse(null) instanceof OutputConfig output && output.fields().correlationKeys());
    }

    /** Whether a record that fails is rejected, and the job goes on. */
    boolean rejects() {
        return rejects;
    }

    /** @param declared the source's own columns */
    SourceGroups ofSource(GroupingConfig config, Granularity granularity, Flow declared, Site site) {
        List<Integer> key = keyPositions(config, declared, site);
        List<Column> keyColumns = key.stream().map(declared.schema()::column).toList();
        List<Column> marks = new ArrayList<>();
        if (writesKeys) {
            keyColumns.forEach(column -> marks.add(HiddenColumns.keyAsRead(column.name(), column.type())));
        }
        if (granularity == Granularity.DOCUMENT) {
            marks.add(Column.hidden(HiddenColumns.FILE, Type.ANY));
        } else if (!key.isEmpty()) {
            keysBySource.put(site.name(), keyColumns.stream().map(Column::name).toList());
            marks.add(HiddenColumns.groupsOf(site.name()));
        }
        if (granularity == Granularity.MESSAGE) {
            marks.add(Column.hidden(HiddenColumns.MESSAGE, Type.ANY));
        }
        if (rejects && !marks.isEmpty()) {
            marks.add(IDENTITY);
        }
        return new SourceGroups(key, granularity, marks);
    }

    Flow ofRoute(Flow input) {
        boolean needed = rejects && writesRejectFiles && input.schema().indexOfHidden(HiddenColumns.ROUTE) < 0;
        return needed ? input.withHidden(List.of(Column.hidden(HiddenColumns.ROUTE, Type.STRING))) : input;
    }

    /**
     * A source's groups outlast an aggregate whose {@code group_by} holds their whole key. One that ends them all makes
     * a group of each of its rows, so that a row which fails on one branch reaches no output on another.
     */
    AggregateMarks ofAggregate(String name, Schema input, List<String> groupBy) {
        Set<String> grouped = new HashSet<>(groupBy);
        Set<String> lasting = marksOf(keysReaching(List.of(input)), grouped::containsAll);
        List<Integer> kept = lasting.stream().map(input::indexOfHidden).filter(at -> at >= 0).sorted().toList();
        boolean linked = rejects && !kept.isEmpty();
        boolean alone = rejects && kept.isEmpty() && input.columns().stream().anyMatch(HiddenColumns::isCorrelation);
        boolean numbered = input.columns().stream()
                .anyMatch(column -> HiddenColumns.isKey(column) && !lasting.contains(column.name()));
        List<Column> columns = new ArrayList<>(kept.stream().map(input::column).toList());
        if (alone) {
            columns.add(HiddenColumns.ownGroupOf(name));
        }
        if (linked || alone) {
            columns.add(IDENTITY);
        }
        if (numbered) {
            columns.add(HiddenColumns.rowNumberOf(name));
        }
        return new AggregateMarks(columns, kept, linked, alone, numbered);
    }

    /** The names of the marks of those sources whose key holds one of a combine's {@code named} columns. */
    Set<String> marksOfKeysHolding(List<Spanned<String>> named, JoinInputs inputs, Site site) {
        Map<String, List<String>> keys = keysReaching(inputs.inputs().stream().map(JoinInputs.Input::schema).toList());
        Set<String> known = keys.values().stream().flatMap(List::stream)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        named.stream().filter(column -> !known.isEmpty() && !known.contains(column.value())).findFirst()
                .ifPresent(column -> site.diagnostics()
                        .error(Code.UNKNOWN_COLUMN, column.span(), ("`propagate_ck` names `%s`, which is in no "
                                + "`correlation_key` of the inputs").formatted(column.value()))
                        .help("name a column of one of those keys, or write `propagate_ck: driver`")
                        .suggest(column.value(), known));
        Set<String> listed = named.stream().map(Spanned::value).collect(Collectors.toSet());
        return marksOf(keys, key -> key.stream().anyMatch(listed::contains));
    }

    /** By source, for those whose groups any of these streams has. */
    private Map<String, List<String>> keysReaching(List<Schema> streams) {
        Map<String, List<String>> keys = new LinkedHashMap<>(keysBySource);
        keys.keySet().removeIf(source -> streams.stream()
                .allMatch(stream -> stream.indexOfHidden(HiddenColumns.groupsOf(source).name()) < 0));
        return keys;
    }

    private static Set<String> marksOf(Map<String, List<String>> keys, Predicate<List<String>> chosen) {
        Set<String> names = new HashSet<>();
        keys.forEach((source, key) -> {
            if (chosen.test(key)) {
                names.add(HiddenColumns.groupsOf(source).name());
                key.forEach(column -> names.add(HiddenColumns.keyAsRead(column, Type.ANY).name()));
            }
        });
        return names;
    }

    private static List<Integer> keyPositions(GroupingConfig config, Flow declared, Site site) {
        return site.withoutRepeats(config.key(), "`correlation_key` names `%s` twice").stream()
                .flatMap(column -> site.column(declared, column, "correlation_key").stream().boxed())
                .toList();
    }
}
