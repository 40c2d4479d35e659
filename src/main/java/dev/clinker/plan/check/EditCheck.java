package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.EditPlan;
import dev.clinker.format.WritePlan;
import dev.clinker.format.catalog.EditFormats;
import dev.clinker.format.catalog.InputFormat;
import dev.clinker.format.catalog.SinkFormat;
import dev.clinker.format.edi.edit.EditDialect;
import dev.clinker.format.edi.edit.EditRule;
import dev.clinker.format.edi.edit.MessageEditPlan;
import dev.clinker.plan.check.OutputCheck.OutputContent;
import dev.clinker.plan.config.EditConfig;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.Editing;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks an output's {@code edit}: that its rows have messages, and each rule's paths and expressions. */
final class EditCheck {

    private static final Column ITEM = Column.of(Expr.Name.IT, Type.STRING.orNull());

    private final EditConfig config;
    private final Site site;
    private final Flow input;
    private final List<Editing.Rule> rules = new ArrayList<>();
    private final List<EditRule> segmentRules = new ArrayList<>();
    private final List<LookupLowering> lookups = new ArrayList<>();
    private final Map<String, List<Lineage>> lineageByPath = new LinkedHashMap<>();

    EditCheck(EditConfig config, Site site) {
        this.config = config;
        this.site = site;
        this.input = site.input().flow();
    }

    OutputContent check(SinkFormat format) {
        int errors = site.diagnostics().errorCount();
        List<InputFormat> sources = input.provenance().sources().keySet().stream()
                .flatMap(source -> site.context().destinations().formatOf(source).stream())
                .toList();
        Optional<MessageEditPlan> plan = format.chosen()
                .flatMap(chosen -> EditFormats.plan(chosen, sources, config.span(), site.diagnostics()));
        if (plan.isPresent()) {
            checkRows(format.name());
            format.refuseBlockOptions("edit", Set.of("replace_delimiters"), site.diagnostics());
        }
        config.rules().values().forEach(rule -> add(rule, plan.map(MessageEditPlan::dialect)));

        int messageAt = input.schema().indexOfHidden(EditPlan.MESSAGE.name());
        Optional<MessageEditPlan> whole = plan.map(empty -> empty.withRules(segmentRules));
        boolean sound = site.diagnostics().errorCount() == errors && messageAt >= 0
                && site.inputs().stream().noneMatch(inflow -> inflow.flow().open());
        return new OutputContent(whole.filter(unused -> sound).map(this::editing),
                Optional.of(fields(Math.max(messageAt, 0))).filter(unused -> sound), whole.map(WritePlan.class::cast),
                lineage());
    }

    private void checkRows(String format) {
        RowHistory provenance = input.provenance();
        if (provenance.sourceless()) {
            refuseRows("the rows of an aggregate have none", format);
        }
        provenance.sources().forEach((name, type) -> site.context().destinations().formatOf(name).ifPresent(source -> {
            if (!type.equals(format) && !type.isEmpty()) {
                refuseRows("`%s` is read as `%s`".formatted(name, type), format);
            } else if (!EditFormats.givesMessages(source)) {
                refuseRows("the rows of `%s` are not whole messages".formatted(name), format);
            }
        }));
    }

    private void refuseRows(String reason, String format) {
        site.diagnostics().error(Code.CONFLICT, config.span(), "`edit` writes the message of each row, but " + reason)
                .help("feed it from a source of type `%s` that has `options: {record: message}`".formatted(format));
    }

    private void add(EditConfig.Rule rule, Optional<EditDialect> dialect) {
        CxlCompiler cxl = site.context().cxl();
        Expression when = rule.when().map(text -> cxl.condition(text, site.scope(input), site.diagnostics()))
                .orElse(null);
        LookupLowering lookup = rule.lookup()
                .map(written -> new LookupLowering(written, rules.size(), lookedIn(), site))
                .orElse(null);
        Flow visible = visibleTo(lookup);
        Scope scope = site.scope(visible);
        List<Editing.Assignment> set = new ArrayList<>();
        for (MappingEntries.Entry<SourceText> entry : rule.set().spanned()) {
            Expression value = cxl.expression(entry.value().value(), scope, site.diagnostics());
            if (value.type().kind() == Kind.MAP) {
                site.diagnostics().error(Code.TYPE_MISMATCH, value.span(), "an item cannot hold a map")
                        .help("give each part a path of its own");
            }
            set.add(new Editing.Assignment(entry.key(), value));
            lineageByPath.computeIfAbsent(entry.key().value(), unused -> new ArrayList<>())
                    .add(lineageOf(entry.key().value(), value, visible));
        }
        dialect.flatMap(known -> EditRule.compile(paths(rule, set), known, site.diagnostics()))
                .ifPresent(segmentRules::add);
        Editing.Lookup planned = lookup == null ? null : lookup.plan(set);
        rules.add(new Editing.Rule(new Spanned<>(rule.record().text(), rule.record().span()), when, set, planned,
                actionOf(rule)));
        if (lookup != null) {
            lookups.add(lookup);
        }
    }

    /** The input of the next {@code lookup}. They follow the output's own, unless that is broken. */
    private Site.Inflow lookedIn() {
        return site.inputs().get(Math.min(lookups.size() + 1, site.inputs().size() - 1));
    }

    /** As {@link Editing.Assignment#value} lays it out. */
    private Flow visibleTo(@Nullable LookupLowering lookup) {
        List<Column> columns = new ArrayList<>(input.schema().columns());
        List<Lineage> lineage = new ArrayList<>(input.lineage());
        columns.add(ITEM);
        lineage.add(Lineage.NONE);
        if (lookup != null) {
            for (Column column : lookup.qualifiedColumns()) {
                int hidden = column.hidden() ? -1 : input.schema().indexOf(column.name());
                if (hidden >= 0) {
                    columns.set(hidden, Column.hidden("$" + column.name(), Type.ANY));
                }
                columns.add(column);
            }
            lineage.addAll(lookup.flow().lineage());
        }
        return Flow.of(new Schema(columns), lineage, input.open() || (lookup != null && lookup.flow().open()),
                input.provenance());
    }

    private static EditRule.Written paths(EditConfig.Rule rule, List<Editing.Assignment> set) {
        List<EditRule.Assigned> assigned = set.stream()
                .map(each -> new EditRule.Assigned(SourceText.of(each.path()), readsItem(each.value())))
                .toList();
        List<SourceText> keys = rule.lookup().stream().flatMap(lookup -> lookup.on().values().values().stream())
                .toList();
        return new EditRule.Written(rule.record(), rule.drop(), assigned, keys);
    }

    private static boolean readsItem(Expression value) {
        return value.reads().columns().contains(ITEM.name());
    }

    /** {@code it} comes from the same path in the sources' messages. */
    private Lineage lineageOf(String path, Expression value, Flow visible) {
        Stream<Lineage> ofItem = readsItem(value) ? inSources(path) : Stream.empty();
        return site.lineage(Stream.concat(ofItem, value.reads().columns().stream().map(visible::lineageOf)).toList())
                .through(false);
    }

    private Stream<Lineage> inSources(String name) {
        return input.provenance().sources().keySet().stream().map(source -> Lineage.of(source, name));
    }

    private static String actionOf(EditConfig.Rule rule) {
        String action = switch (rule.drop().value()) {
            case NOTHING -> "sets " + rule.set().values().entrySet().stream()
                    .map(entry -> "`%s` to `%s`".formatted(entry.getKey(), entry.getValue().text().strip()))
                    .collect(Collectors.joining(", ")) + " in";
            case SEGMENT -> "drops";
            case BLOCK -> "drops the block of";
        };
        return "%s each `%s`".formatted(action, rule.record().text())
                + rule.when().map(when -> " when `%s`".formatted(when.text().strip())).orElse("");
    }

    private OutputKind editing(MessageEditPlan plan) {
        int width = input.schema().size();
        List<PlanNode> feeders = new ArrayList<>();
        for (LookupLowering lookup : lookups) {
            Editing soFar = new Editing(plan, rules.subList(0, lookup.rule() + 1), width, false, List.of());
            Port above = feeders.isEmpty() ? site.input().port() : new Port(feeders.getLast().name(), 0);
            feeders.addAll(lookup.nodes(soFar, above, feeders.isEmpty() ? input.schema() : feeders.getLast().schema()));
        }
        return new Editing(plan, rules, width, config.rejectText(), feeders);
    }

    private WrittenFields fields(int messageAt) {
        List<Column> columns = new ArrayList<>(List.of(EditPlan.MESSAGE, Column.of(Editing.TEXT, Type.STRING)));
        lineageByPath.keySet().forEach(path -> columns.add(Column.of(path, Type.ANY)));
        Stream<IncomingField> shown = columns.stream().skip(1).map(column -> new IncomingField.Named(column.name()));
        return new WrittenFields(new Schema(columns),
                Stream.concat(Stream.of(new IncomingField.At(messageAt)), shown).toList(),
                CarriedFields.NONE);
    }

    private List<Lineage> lineage() {
        List<Lineage> ofPaths = lineageByPath.values().stream().map(site::lineage).toList();
        Lineage ofText = site.lineage(Stream.concat(inSources(Editing.TEXT), ofPaths.stream()).toList());
        return Stream.concat(Stream.of(Lineage.NONE, ofText.through(false)), ofPaths.stream()).toList();
    }
}
