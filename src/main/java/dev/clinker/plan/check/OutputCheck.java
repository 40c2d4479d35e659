package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.SharedFile;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.config.PipelineHeader.VariableConfig;
import dev.clinker.plan.config.SplitConfig;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.OutputNode.Split;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.path.PathTemplate;
import dev.clinker.plan.path.PathTemplateParser;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks what an output writes, in which format, and under which paths. */
final class OutputCheck {
    private final OutputConfig config;
    private final Site site;
    private final Flow input;
    /** The carried fields that the format takes by name. */
    private final List<CarriedFields.Expected> claimed = new ArrayList<>();

    private OutputCheck(OutputConfig config, Site site) {
        this.config = config;
        this.site = site;
        this.input = site.input().flow();
    }

    static CheckedNode check(OutputConfig config, Site site) {
        return new OutputCheck(config, site).check();
    }

    private CheckedNode check() {
        Optional<PathTemplate> written = config.path()
                .flatMap(text -> PathTemplateParser.parse(text, site.context().sourceNames(), publicVariables(),
                        site.diagnostics()));
        OutputContent content = content(written.stream().flatMap(template -> template.columns().stream())
                .map(name -> new Spanned<>(name, pathSpan()))
                .toList());
        Optional<WrittenFields> fields = content.fields();
        Optional<WritePlan> plan = content.plan();
        Optional<PathTemplate> path = config.path().isPresent() ? written : plan.flatMap(this::defaultPath);
        List<SortField> order = new KeyColumns(site, input).order(config.order(), "sort_order");
        Optional<String> perFileSource = path.filter(PathTemplate::isPerInputFile).flatMap(this::onlySource);
        Optional<Split> split = config.split().map(given -> split(given, fields));
        if (path.isPresent() && config.pathsKnown() && path.get().isPerInputFile() == perFileSource.isPresent()) {
            claimPath(new Spanned<>(path.get(), pathSpan()), plan, split, perFileSource);
        }
        if (content.kind().isEmpty() || fields.isEmpty() || plan.isEmpty() || path.isEmpty()) {
            return CheckedNode.broken(Flow.UNKNOWN);
        }
        List<PlanNode> feeders = content.kind().get().feeders();
        Port port = feeders.isEmpty() ? site.input().port() : new Port(feeders.getLast().name(), 0);
        OutputNode node = new OutputNode(site.name(), site.span(), port, config.format().name(),
                content.kind().get(), plan.get(), config.includeHeader(), fields.get().expecting(claimed),
                input.provenance().carriers(), order, path.get(), perFileSource.orElse(null), split.orElse(null),
                config.limit(), config.ifExists());
        return CheckedNode.of(node, Flow.of(node.schema(), content.lineage(), false, input.provenance()));
    }

    private OutputContent content(List<Spanned<String>> pathColumns) {
        if (!pathColumns.isEmpty() && (config.blocks().isEmpty() || config.acknowledge().isPresent())) {
            site.diagnostics().error(Code.CONFLICT, pathSpan(), "`{column:NAME}` in `path` needs `set`")
                    .help("it names a column of `group_by.message`; for plain rows, see `split` and its `group_key`");
        }
        if (config.acknowledge().isPresent()) {
            return new AcknowledgeCheck(config, config.acknowledge().get(), site).check();
        }
        if (config.edit().isPresent()) {
            return new EditCheck(config.edit().get(), site).check(config.format());
        }
        if (config.blocks().isPresent()) {
            return new BuildCheck(config, config.blocks().get(), site).check(pathColumns, facts(Optional.empty()));
        }
        return rows();
    }

    private OutputContent rows() {
        Optional<WrittenFields> fields = FieldsCheck.check(config.fields(), site);
        Optional<WritePlan> plan = config.format().plan(facts(fields), site.context().files()::yaml,
                site.diagnostics());
        List<Lineage> lineage = fields.stream().flatMap(known -> known.fields().stream()).map(this::lineageOf).toList();
        return new OutputContent(Optional.of(new OutputKind.Rows()), fields, plan, lineage);
    }

    private OutputFacts facts(Optional<WrittenFields> fields) {
        RowHistory provenance = input.provenance();
        return new OutputFacts(fields.map(WrittenFields::schema).orElseGet(Schema::of), fields.isPresent(),
                fields.filter(known -> known.carried().follow()).isPresent(),
                name -> claimCarried(name, fields), config.split().isPresent(),
                provenance.sections(), site.context().envelopes().wiredSections(provenance),
                provenance.sources().values().stream().distinct().toList());
    }

    private void claimPath(Spanned<PathTemplate> path, Optional<WritePlan> plan, Optional<Split> split,
            Optional<String> perFileSource) {
        DownloadPaths downloads = site.context().downloads();
        Optional<SharedFile> shared = plan.flatMap(WritePlan::sharedFile);
        boolean oneFile = split.isEmpty() && perFileSource.isEmpty();
        if (shared.isEmpty() || !downloads.joinsWorkbook(path, shared.get().sheet(), oneFile, site.diagnostics())) {
            downloads.claimOutput(path, split.map(Split::naming), perFileSource, site.diagnostics());
        }
    }

    private boolean claimCarried(Spanned<String> name, Optional<WrittenFields> fields) {
        boolean arrives = (input.open() || input.provenance().namesCarried())
                && fields.filter(known -> known.carried().writes(name.value())).isPresent();
        if (arrives) {
            claimed.add(new CarriedFields.Expected(name.value(), "schema", name.span(), input.schema().names()));
        }
        return arrives;
    }

    private Set<String> publicVariables() {
        Map<String, VariableConfig> variables = site.context().header().variables().values();
        variables.values().removeIf(variable -> !variable.isPublic());
        return variables.keySet();
    }

    private Span pathSpan() {
        return config.path().map(Spanned::span).orElse(site.span());
    }

    private Optional<PathTemplate> defaultPath(WritePlan plan) {
        if (!site.unique() || !config.pathsKnown()) {
            return Optional.empty();
        }
        return UserPaths.check(new Spanned<>(site.name() + "." + plan.extension(), site.span()), site.diagnostics())
                .map(PathTemplate::literal);
    }

    private Optional<String> onlySource(PathTemplate path) {
        RowHistory provenance = input.provenance();
        Set<String> sources = provenance.sources().keySet();
        if (sources.size() > 1 || provenance.sourceless()) {
            String reason = provenance.sourceless()
                    ? "some of its records come from no file"
                    : "its records come from " + Suggestions.list(sources);
            site.diagnostics().error(Code.CONFLICT, pathSpan(),
                    "the `path` `%s` makes a file for each input file of one source, but %s"
                            .formatted(path.text(), reason))
                    .help("remove `{source_file}` and `{source_path}`, or give each source an output of its own");
            return Optional.empty();
        }
        return sources.stream().findFirst();
    }

    private Split split(SplitConfig split, Optional<WrittenFields> fields) {
        Optional<IncomingField> groupKey = split.groupKey()
                .flatMap(key -> fields.flatMap(known -> groupKey(key, known)));
        return new Split(split.maxRecords(), split.maxBytes(), groupKey.orElse(null), split.oversizeGroup(),
                split.naming(), split.repeatHeader());
    }

    /** A written name, or else an incoming column. */
    private Optional<IncomingField> groupKey(Spanned<String> key, WrittenFields fields) {
        int written = fields.fields().isEmpty() ? -1 : fields.schema().indexOf(key.value());
        int incoming = input.schema().indexOf(key.value());
        if (written < 0 && incoming < 0) {
            List<String> known = Stream.of(fields.schema(), input.schema()).flatMap(each -> each.names().stream())
                    .toList();
            site.diagnostics().error(Code.UNKNOWN_COLUMN, key.span(),
                    "`group_key` names `%s`, which `%s` neither writes nor gets as a column"
                            .formatted(key.value(), site.name()))
                    .suggest(key.value(), known);
            return Optional.empty();
        }
        return Optional.of(written >= 0 ? fields.fields().get(written) : new IncomingField.At(incoming));
    }

    private Lineage lineageOf(IncomingField field) {
        return switch (field) {
            case IncomingField.At column -> input.lineage().get(column.position());
            case IncomingField.Named carried -> carriedLineage(carried.name());
        };
    }

    private Lineage carriedLineage(String field) {
        List<String> carriers = input.provenance().carriers().sources();
        return site.context().budget().spend(carriers.size() * SizeBudget.weight(field), site)
                ? Lineage.union(carriers.stream().map(source -> Lineage.of(source, field)).toList())
                : Lineage.NONE;
    }

    /**
     * What an output writes, whatever its paths. A part is missing only if an error is reported.
     *
     * @param lineage of each column of the {@code fields}
     */
    record OutputContent(Optional<OutputKind> kind, Optional<WrittenFields> fields, Optional<WritePlan> plan,
            List<Lineage> lineage) {}
}
