package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that a merge's inputs have the same columns, and lines them up by name. */
final class MergeCheck {
    private static final int MAX_COLUMNS_NAMED = 10;

    private final Site site;
    /** In the order of their first appearance, which puts the first input's first. */
    private final Map<Identity, Merged> columns = new LinkedHashMap<>();

    private record Identity(String name, boolean hidden) {}

    /** One column, as each of the inputs that have it gives it. */
    private record Merged(List<Type> types, List<Lineage> lineage) {}

    private MergeCheck(Site site) {
        this.site = site;
    }

    static CheckedNode check(Site site) {
        return new MergeCheck(site).check();
    }

    private CheckedNode check() {
        checkDistinctInputs();
        checkSameColumns();
        List<Flow> inputs = site.inputs().stream().map(Site.Inflow::flow).toList();
        inputs.forEach(this::addColumns);
        if (!site.context().budget().spend(unfilledPositions(inputs), site)) {
            return CheckedNode.broken(Flow.UNKNOWN);
        }
        Schema schema = new Schema(columns.entrySet().stream().map(each -> column(each.getKey(), each.getValue()))
                .toList());
        List<Lineage> lineage = columns.values().stream().map(merged -> Lineage.union(merged.lineage())).toList();
        Flow flow = Flow.of(schema, lineage, inputs.stream().anyMatch(Flow::open),
                RowHistory.merged(inputs.stream().map(Flow::provenance).toList()));
        List<MergeNode.Branch> branches = site.inputs().stream().map(this::branch).toList();
        return CheckedNode.of(new MergeNode(site.name(), site.span(), branches, schema), flow);
    }

    private void checkDistinctInputs() {
        Map<Port, Span> seen = new HashMap<>();
        for (Site.Inflow input : site.inputs()) {
            boolean certain = input.port().index() != NodeNames.SOME_PORT;
            Span first = certain ? seen.putIfAbsent(input.port(), input.span()) : null;
            if (first != null && site.hasRoomForErrors()) {
                site.diagnostics().error(Code.BAD_WIRING, input.span(),
                        "`inputs` lists the same records of `%s` twice".formatted(input.port().node()))
                        .related("first listed here", first);
            }
        }
    }

    private void checkSameColumns() {
        List<Site.Inflow> known = site.inputs().stream().filter(input -> !input.flow().open()).toList();
        for (Site.Inflow other : known) {
            List<String> differences = Stream.concat(onlyIn(known.getFirst(), other), onlyIn(other, known.getFirst()))
                    .toList();
            if (!differences.isEmpty() && site.hasRoomForErrors()) {
                site.diagnostics().error(Code.BAD_WIRING, other.span(),
                        "the inputs of a merge must have the same columns, but " + String.join(", and ", differences))
                        .help("add what an input lacks with a transform on its branch, as in `emit NAME = null`");
            }
        }
    }

    private static Stream<String> onlyIn(Site.Inflow one, Site.Inflow other) {
        List<String> names = one.flow().schema().columns().stream()
                .filter(column -> !column.hidden() && other.flow().schema().indexOf(column.name()) < 0)
                .map(Column::name)
                .limit(MAX_COLUMNS_NAMED)
                .toList();
        return names.isEmpty()
                ? Stream.empty()
                : Stream.of("`%s` lacks %s".formatted(other.port().node(), Suggestions.list(names)));
    }

    private void addColumns(Flow input) {
        for (int position = 0; position < input.schema().size(); position++) {
            Column column = input.schema().column(position);
            Merged merged = columns.computeIfAbsent(new Identity(column.name(), column.hidden()),
                    unused -> new Merged(new ArrayList<>(), new ArrayList<>()));
            merged.types().add(column.type());
            merged.lineage().add(input.lineage().get(position));
        }
    }

    /** The inputs have paid for the columns that they have, but each branch also lists those that it lacks. */
    private long unfilledPositions(List<Flow> inputs) {
        return inputs.stream().mapToLong(input -> (long) columns.size() - input.schema().size()).sum();
    }

    private Column column(Identity identity, Merged merged) {
        Type type = merged.types().stream().reduce(Type::or).orElseThrow();
        boolean inAll = merged.types().size() == site.inputs().size();
        return new Column(identity.name(), inAll ? type : type.orNull(), identity.hidden());
    }

    private MergeNode.Branch branch(Site.Inflow input) {
        Schema own = input.flow().schema();
        List<Integer> positions = columns.keySet().stream()
                .map(column -> column.hidden() ? own.indexOfHidden(column.name()) : own.indexOf(column.name()))
                .toList();
        boolean aligned = IntStream.range(0, positions.size())
                .allMatch(position -> positions.get(position) == position);
        return new MergeNode.Branch(input.port(), positions, aligned);
    }
}
