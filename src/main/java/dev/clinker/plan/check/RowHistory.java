package dev.clinker.plan.check;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.format.ReadPlan;
import dev.clinker.plan.graph.Carriers;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the rows of a flow have been, and what they bring along besides their columns.
 *
 * @param nodes every node that they may have passed
 * @param sources the sources whose files they trace to, each with its format
 * @param sourceless whether some trace to no file
 * @param namesCarried whether one of the carriers has {@code on_unmapped: auto_widen} written out, which lets an output
 *        name carried fields
 * @param sections of {@code $doc}, each with its fields
 * @param variables the scoped variables in sight
 * @param untimed the sources and aggregates whose rows arrive without an event time
 */
record RowHistory(
        Set<String> nodes,
        Map<String, String> sources,
        boolean sourceless,
        Carriers carriers,
        boolean namesCarried,
        Map<String, Schema> sections,
        List<ScopedVariable> variables,
        Set<String> untimed) {

    static final RowHistory NONE = new RowHistory(Set.of(), Map.of(), false, Carriers.NONE, false, Map.of(), List.of(),
            Set.of());

    static RowHistory ofSource(SourceNode source, boolean widensExplicitly) {
        ReadPlan plan = source.readPlan();
        return new RowHistory(Set.of(), Map.of(source.name(), source.format()), false,
                Carriers.of(source.name(), plan.carrying()), widensExplicitly, plan.sections(), List.of(),
                Set.of());
    }

    /** Of a source whose format could not be planned. */
    static RowHistory ofBrokenSource(String name, boolean widensExplicitly) {
        return new RowHistory(Set.of(), Map.of(name, ""), false, Carriers.NONE, widensExplicitly, Map.of(), List.of(),
                Set.of());
    }

    /** Of the rows of all these flows, one after another. */
    static RowHistory merged(List<RowHistory> parts) {
        Map<String, String> sources = new LinkedHashMap<>();
        parts.forEach(part -> sources.putAll(part.sources));
        return new RowHistory(
                union(parts, RowHistory::nodes),
                sources,
                parts.stream().anyMatch(RowHistory::sourceless),
                Carriers.merged(parts.stream().map(RowHistory::carriers).toList()),
                parts.stream().anyMatch(RowHistory::namesCarried),
                mergedSections(parts),
                List.copyOf(union(parts, RowHistory::variables)),
                union(parts, RowHistory::untimed));
    }

    /** Of a combine that this drives. Of all its inputs, only the nodes passed and their job-wide variables count. */
    RowHistory joining(List<RowHistory> inputs) {
        List<ScopedVariable> inSight = union(inputs, RowHistory::variables).stream()
                .filter(each -> each.lifetime() == ScopedVariable.Lifetime.PIPELINE || variables.contains(each))
                .toList();
        return new RowHistory(union(inputs, RowHistory::nodes), sources, sourceless, carriers, namesCarried, sections,
                inSight, untimed);
    }

    /** Of rows that are built anew, so that carried fields end there. */
    RowHistory withoutCarried() {
        return new RowHistory(nodes, sources, sourceless, Carriers.NONE, false, sections, variables, untimed);
    }

    RowHistory through(String node) {
        Set<String> passed = new LinkedHashSet<>(nodes);
        passed.add(node);
        return new RowHistory(passed, sources, sourceless, carriers, namesCarried, sections, variables, untimed);
    }

    RowHistory declaring(List<ScopedVariable> declared) {
        List<ScopedVariable> all = Stream.concat(variables.stream(), declared.stream()).toList();
        return new RowHistory(nodes, sources, sourceless, carriers, namesCarried, sections, all, untimed);
    }

    /** With these sections in place of its own. */
    RowHistory providing(Map<String, Schema> all) {
        return new RowHistory(nodes, sources, sourceless, carriers, namesCarried, all, variables, untimed);
    }

    /** Of rows to which this node gives no event time. */
    RowHistory untimedBy(String node) {
        return new RowHistory(nodes, sources, sourceless, carriers, namesCarried, sections, variables, Set.of(node));
    }

    /** Of the rows that an aggregate makes of these, which trace to no one record. */
    RowHistory aggregated(String node) {
        List<ScopedVariable> lasting = variables.stream()
                .filter(variable -> variable.lifetime() == ScopedVariable.Lifetime.PIPELINE)
                .toList();
        return new RowHistory(nodes, Map.of(), true, Carriers.NONE, false, Map.of(), lasting, Set.of(node));
    }

    long weight() {
        return sections.values().stream().mapToLong(Schema::size).sum() + nodes.size() + variables.size();
    }

    /** A section has every field that it has in any of the parts. */
    private static Map<String, Schema> mergedSections(List<RowHistory> parts) {
        Map<String, Map<String, Column>> fields = new LinkedHashMap<>();
        for (RowHistory part : parts) {
            part.sections.forEach((name, section) -> {
                Map<String, Column> known = fields.computeIfAbsent(name, unused -> new LinkedHashMap<>());
                section.columns().forEach(field -> known.merge(field.name(), field,
                        (one, other) -> Column.of(one.name(), one.type().or(other.type()))));
            });
        }
        Map<String, Schema> sections = new LinkedHashMap<>();
        fields.forEach((name, known) -> sections.put(name, new Schema(List.copyOf(known.values()))));
        return sections;
    }

    private static <T> Set<T> union(List<RowHistory> parts, Function<RowHistory, Collection<T>> member) {
        Set<T> all = new LinkedHashSet<>();
        parts.forEach(part -> all.addAll(member.apply(part)));
        return all;
    }
}
