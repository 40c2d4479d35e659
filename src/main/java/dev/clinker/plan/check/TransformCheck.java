package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.diagnostic.Code;
import dev.clinker.plan.config.LogConfig;
import dev.clinker.plan.config.TransformConfig;
import dev.clinker.plan.config.ValidationConfig;
import dev.clinker.plan.config.WindowConfig;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.plan.graph.Validation;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a transform's program, and then its validations against what the program makes. */
final class TransformCheck {
    private final Site site;
    private final CxlCompiler cxl;

    private TransformCheck(Site site) {
        this.site = site;
        this.cxl = site.context().cxl();
    }

    static CheckedNode check(TransformConfig config, Site site) {
        return new TransformCheck(site).check(config);
    }

    private CheckedNode check(TransformConfig config) {
        List<ScopedVariable> declares = site.namespace().variables().declaredBy(site.name());
        Flow incoming = site.input().flow();
        Flow input = incoming.with(incoming.provenance().declaring(declares));
        Scope before = site.scope(input);
        config.log().forEach(item -> checkLog(item, input, before));

        Grouping window = config.window().map(written -> window(written, input)).orElse(null);
        Optional<Program> program = config.program().map(text -> window == null
                ? cxl.program(text, before, site.diagnostics())
                : cxl.windowProgram(text, before, site.diagnostics()));
        Flow output = program.map(compiled -> leaving(compiled, input)).orElse(Flow.UNKNOWN.with(input.provenance()));
        Map<String, Set<String>> derived = program.map(Program::derivedFromVars).orElse(Map.of());
        site.namespace().variables().noteDerived(declares, derived);
        Scope after = site.scope(output, derived);
        List<Validation> validations = config.validations().stream()
                .map(validation -> validation(validation, output, after))
                .toList();
        return new CheckedNode(program.map(compiled -> new TransformNode(site.name(), site.span(), site.input().port(),
                compiled, window, config.window().flatMap(WindowConfig::frame).orElse(null), config.maxExpansion(),
                validations, declares)), output);
    }

    private Grouping window(WindowConfig config, Flow input) {
        Set<String> sources = input.provenance().sources().keySet();
        config.source()
                .filter(source -> !input.open() && !sources.equals(Set.of(source.value())))
                .ifPresent(source -> site.diagnostics().error(Code.NOT_SUPPORTED, source.span(),
                        "the window's `source` is `%s`, which is not the only source upstream of `%s`"
                                .formatted(source.value(), site.name()))
                        .help("remove `source`: a window sees the records that reach its transform"));
        KeyColumns columns = new KeyColumns(site, input);
        return new Grouping(columns.groupKeys(config.groupBy(), "group_by"), columns.order(config.sortBy(), "sort_by"));
    }

    private void checkLog(LogConfig item, Flow input, Scope scope) {
        item.fields().forEach(field -> site.column(input, field, "fields"));
        item.condition().ifPresent(text -> cxl.condition(text, scope, site.diagnostics()));
    }

    private Flow leaving(Program program, Flow input) {
        Schema schema = program.output();
        List<Lineage> lineage = schema.columns().stream()
                .map(column -> site.lineage(program.lineageOf(column.name()), input)
                        .through(program.isCopy(column.name())))
                .toList();
        return Flow.of(schema, lineage, input.open() || !program.isComplete(), input.provenance())
                .emitting(program.emitted());
    }

    private Validation validation(ValidationConfig config, Flow output, Scope scope) {
        Optional<Validation.Field> field = config.field()
                .map(name -> new Validation.Field(name.value(), site.column(output, name, "field").orElse(-1),
                        scope.varsBehind().apply(name.value())));
        Validation.Check check = config.isNotEmptyCheck()
                ? new Validation.NotEmpty(field.map(Validation.Field::position).orElse(-1))
                : new Validation.Holds(cxl.condition(config.check(), scope, site.diagnostics()));
        String name = config.name()
                .orElse(field.map(known -> known.name() + ":").orElse("") + config.check().text().strip());
        String message = "validation `%s` failed".formatted(name)
                + config.message().map(text -> ": " + text).orElse("");
        return new Validation(check, config.severity(), message, field.orElse(null), config.check().span());
    }
}
