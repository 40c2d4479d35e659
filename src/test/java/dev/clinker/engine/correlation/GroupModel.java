package dev.clinker.engine.correlation;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;

import dev.clinker.testing.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules of correlation groups over plain lists, with the pipeline that says the same. */
final class GroupModel {
    static final int MODULUS = 23;

    private final int maxGroup;
    private final StringBuilder yaml = new StringBuilder();
    private final Map<String, List<Item>> streams = new LinkedHashMap<>();
    private final Set<String> grouped = new HashSet<>();
    /** The streams that have the groups of a source. */
    private final Set<String> keyed = new HashSet<>();
    private final Map<String, List<Item>> outputs = new LinkedHashMap<>();
    private final Set<Object> failedGroups = new HashSet<>();
    /** By stream, the groups that failed at its node or upstream of it. */
    private final Map<String, Set<Object>> failedUpTo = new HashMap<>();
    private final Set<Object> rejectedRecords = new HashSet<>();
    /** Notes the records that aggregates left out. A record's own failure on any branch comes first. */
    private final List<Runnable> withheld = new ArrayList<>();
    private final List<String> rejects = new ArrayList<>();

    /** @param groups empty for a record that can only fail alone */
    private record Item(Object identity, Set<Object> groups, String k, String g, long n) {}

    /** The group of an aggregate's row whose records' groups have ended. It outlasts no further aggregate. */
    private static final class Total {}

    /** @param n null for a text that is no number */
    record Line(String k, String g, Long n) {}

    GroupModel(int maxGroup) {
        this.maxGroup = maxGroup;
    }

    List<String> streams() {
        return List.copyOf(streams.keySet());
    }

    String pipelineText() {
        return pipeline(yaml.toString()) + "error_handling: {strategy: continue, max_group_buffer: " + maxGroup + "}";
    }

    void source(String name, boolean keyed, List<Line> lines) {
        yaml.append("- {type: source, name: %s, config: {type: csv, %s schema: [%s]}}\n".formatted(name,
                keyed ? "correlation_key: k," : "",
                "{name: k, type: string}, {name: g, type: string}, {name: n, type: int}"));
        List<Item> read = new ArrayList<>();
        for (Line line : lines) {
            Set<Object> groups = keyed ? Set.of(line.k().isEmpty() ? new Object() : name + line.k()) : Set.of();
            Item item = new Item(new Object(), groups, line.k(), line.g(), line.n() == null ? -1 : line.n());
            if (line.n() == null) {
                reject(item, name, "type_coercion_failure");
            } else {
                read.add(item);
            }
        }
        if (keyed) {
            this.keyed.add(name);
        }
        add(name, withoutLargeGroups(name, read), keyed);
    }

    /** Drops the records with one remainder, fails those with another, and may blur the key. */
    void transform(String name, String input, int dropped, int failing, boolean blurs) {
        yaml.append(node("transform", name, input,
                "cxl: \"filter n %% %d != %d\\nemit k = %s\", validations: [{check: 'n %% %d != %d'}]"
                        .formatted(MODULUS, dropped, blurs ? "g" : "k", MODULUS, failing)));
        follow(name, input);
        List<Item> passed = new ArrayList<>();
        for (Item item : streams.get(input)) {
            if (item.n() % MODULUS == dropped) {
                continue;
            }
            if (item.n() % MODULUS == failing) {
                reject(item, name, "validation_failure");
            } else {
                passed.add(blurs ? new Item(item.identity(), item.groups(), item.g(), item.g(), item.n()) : item);
            }
        }
        add(name, passed, grouped.contains(input));
    }

    void route(String name, String input) {
        yaml.append(node("route", name, input, "conditions: {even: n % 2 == 0}, default: odd"));
        Map<Boolean, List<Item>> even = streams.get(input).stream()
                .collect(Collectors.partitioningBy(item -> item.n() % 2 == 0));
        follow(name + ".even", input);
        follow(name + ".odd", input);
        add(name + ".even", even.get(true), grouped.contains(input));
        add(name + ".odd", even.get(false), grouped.contains(input));
    }

    void merge(String name, String first, String second) {
        yaml.append(Nodes.merge(name, first, second));
        follow(name, first);
        follow(name, second);
        add(name, Stream.concat(streams.get(first).stream(), streams.get(second).stream()).toList(),
                grouped.contains(first) || grouped.contains(second));
    }

    void aggregate(String name, String input, boolean byKey) {
        yaml.append(node("aggregate", name, input, "group_by: [%s], cxl: \"emit %s = 'x'\\nemit n = sum(n)\""
                .formatted(byKey ? "k" : "g", byKey ? "g" : "k")));
        boolean lasts = byKey && keyed.contains(input);
        List<Item> rows = new ArrayList<>();
        follow(name, input);
        List<Item> counted = new ArrayList<>();
        for (Item item : streams.get(input)) {
            if (item.groups().stream()
                    .noneMatch(group -> (!lasts || group instanceof Total) && failedUpTo(input).contains(group))) {
                counted.add(item);
            } else {
                withheld.add(() -> note(item, name, "correlated"));
            }
        }
        if (!lasts) {
            keyed.remove(name);
        }
        counted.stream()
                .collect(Collectors.groupingBy(byKey ? Item::k : Item::g, LinkedHashMap::new, Collectors.toList()))
                .forEach((key, members) -> {
                    Set<Object> groups = new HashSet<>();
                    if (grouped.contains(input)) {
                        groups.add(lasts ? new Object() : new Total());
                    }
                    if (lasts) {
                        members.stream().flatMap(member -> member.groups().stream())
                                .filter(group -> !(group instanceof Total)).forEach(groups::add);
                    }
                    long sum = members.stream().mapToLong(Item::n).sum();
                    rows.add(new Item(new Object(), groups, byKey ? key : "x", byKey ? "x" : key, sum));
                });
        add(name, rows, grouped.contains(input));
    }

    void output(String name, String input) {
        yaml.append(node("output", name, input, "type: csv, mapping: [k, g, n], include_unmapped: false"));
        outputs.put(name, streams.get(input));
    }

    /** Each output's text. Called once, after the last node. */
    Map<String, String> finish() {
        withheld.forEach(Runnable::run);
        Map<String, String> texts = new LinkedHashMap<>();
        outputs.forEach((name, items) -> {
            StringBuilder text = new StringBuilder("k,g,n\n");
            for (Item item : items) {
                if (Collections.disjoint(item.groups(), failedGroups)) {
                    text.append(item.k()).append(',').append(item.g()).append(',').append(item.n()).append('\n');
                } else {
                    note(item, name, "correlated");
                }
            }
            texts.put(name, text.toString());
        });
        return texts;
    }

    /** Each as its node, its category and its {@code n}. */
    List<String> rejects() {
        return rejects;
    }

    private List<Item> withoutLargeGroups(String source, List<Item> read) {
        List<Item> passed = new ArrayList<>();
        for (Item item : read) {
            List<Item> group = read.stream().filter(other -> other.groups().equals(item.groups())).toList();
            if (item.groups().isEmpty() || group.size() <= maxGroup) {
                passed.add(item);
            } else {
                reject(item, source, item.equals(group.getFirst()) ? "group_size_exceeded" : "correlated");
            }
        }
        return passed;
    }

    private void add(String stream, List<Item> items, boolean inGroups) {
        streams.put(stream, items);
        if (inGroups) {
            grouped.add(stream);
        }
    }

    private Set<Object> failedUpTo(String stream) {
        return failedUpTo.computeIfAbsent(stream, unused -> new HashSet<>());
    }

    private void follow(String stream, String input) {
        failedUpTo(stream).addAll(failedUpTo(input));
        if (keyed.contains(input)) {
            keyed.add(stream);
        }
    }

    private void reject(Item item, String node, String category) {
        failedUpTo(node).addAll(item.groups());
        failedGroups.addAll(item.groups());
        note(item, node, category);
    }

    private void note(Item item, String node, String category) {
        if (item.groups().isEmpty() || rejectedRecords.add(item.identity())) {
            rejects.add(node + " " + category + " " + item.n());
        }
    }
}
