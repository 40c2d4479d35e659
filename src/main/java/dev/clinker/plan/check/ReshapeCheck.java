package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.ReshapeConfig;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a reshape's rules. Its columns are those of its input, and may become nullable. */
final class ReshapeCheck {

    private final Site site;
    private final Flow input;
    private final Scope scope;
    private final Grouping grouping;
    private final Set<String> keys;

    private ReshapeCheck(ReshapeConfig config, Site site) {
        this.site = site;
        this.input = site.input().flow();
        this.scope = site.scope(input);
        this.grouping = new KeyColumns(site, input).grouping(config.partition());
        this.keys = new HashSet<>(config.partition().partitionBy().values());
    }

    static CheckedNode check(ReshapeConfig config, Site site) {
        return new ReshapeCheck(config, site).check(config.rules());
    }

    private CheckedNode check(List<ReshapeConfig.Rule> written) {
        site.withoutRepeats(written.stream().flatMap(rule -> rule.name().stream()).toList(),
                "two rules are named `%s`");
        List<ReshapeNode.Rule> rules = written.stream().flatMap(rule -> rule(rule).stream()).toList();
        Flow output = leaving(rules);
        return CheckedNode.of(
                new ReshapeNode(site.name(), site.span(), site.input().port(), output.schema(), grouping, rules),
                output);
    }

    private Optional<ReshapeNode.Rule> rule(ReshapeConfig.Rule rule) {
        Optional<Expression> when = rule.when()
                .map(text -> site.context().cxl().condition(text, scope, site.diagnostics()));
        rule.set().keys().stream().filter(column -> keys.contains(column.value())).forEach(this::reportKeySet);
        List<ReshapeNode.Assignment> changes = assignments(rule.set(), "set");
        ReshapeNode.Addition addition = rule.synthesis().map(this::addition).orElse(null);
        return rule.name().flatMap(
                name -> when.map(condition -> new ReshapeNode.Rule(name.value(), condition, changes, addition)));
    }

    private void reportKeySet(Spanned<String> column) {
        site.diagnostics().error(Code.CONFLICT, column.span(),
                "`set` cannot change `%s`, which is in `partition_by`".formatted(column.value()))
                .help("change it in a transform after this node");
    }

    private ReshapeNode.Addition addition(ReshapeConfig.Synthesis synthesis) {
        if (!synthesis.copies() && synthesis.overrides().complete() && site.hasRoomForErrors()) {
            Set<String> given = synthesis.overrides().values().keySet();
            List<String> omitted = input.schema().names().stream().filter(name -> !given.contains(name)).toList();
            if (!omitted.isEmpty()) {
                site.diagnostics().error(Code.CONFLICT, synthesis.copyFrom().span(),
                        "`copy_from: none` needs every column in `overrides`, which lacks " + Suggestions.list(omitted))
                        .help("give each a value, which may be `null`, or write `copy_from: trigger`");
            }
        }
        return new ReshapeNode.Addition(synthesis.copies(), assignments(synthesis.overrides(), "overrides"));
    }

    private List<ReshapeNode.Assignment> assignments(MappingEntries<SourceText> entries, String key) {
        CxlCompiler cxl = site.context().cxl();
        List<ReshapeNode.Assignment> assignments = new ArrayList<>();
        for (MappingEntries.Entry<SourceText> entry : entries.spanned()) {
            SourceText text = entry.value().value();
            OptionalInt position = site.column(input, entry.key(), key);
            if (position.isPresent()) {
                Column column = input.schema().column(position.getAsInt());
                assignments.add(new ReshapeNode.Assignment(column.name(), position.getAsInt(),
                        cxl.assignment(text, scope, column, site.diagnostics())));
            } else {
                cxl.expression(text, scope, site.diagnostics());
            }
        }
        return assignments;
    }

    private Flow leaving(List<ReshapeNode.Rule> rules) {
        List<Column> columns = new ArrayList<>(input.schema().columns());
        List<Lineage> lineage = new ArrayList<>(input.lineage());
        Map<Integer, List<Expression>> assigned = rules.stream().flatMap(ReshapeNode.Rule::assignments)
                .collect(Collectors.groupingBy(ReshapeNode.Assignment::position,
                        Collectors.mapping(ReshapeNode.Assignment::value, Collectors.toList())));
        assigned.forEach((position, values) -> {
            Column column = columns.get(position);
            if (values.stream().anyMatch(value -> value.type().nullable())) {
                columns.set(position, Column.of(column.name(), column.type().orNull()));
            }
            lineage.set(position, lineage(column, values));
        });
        return Flow.of(new Schema(columns), lineage, input.open(), input.provenance());
    }

    private Lineage lineage(Column column, List<Expression> values) {
        Stream<String> read = values.stream().flatMap(value -> value.reads().columns().stream());
        return site.lineage(Stream.concat(Stream.of(column.name()), read).distinct().toList(), input).through(false);
    }
}
