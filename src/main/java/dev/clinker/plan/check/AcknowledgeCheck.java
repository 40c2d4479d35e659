package dev.clinker.plan.check;

import dev.clinker.cxl.BlockExpression;
import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.catalog.AnswerFormats;
import dev.clinker.format.catalog.InputFormat;
import dev.clinker.plan.check.OutputCheck.OutputContent;
import dev.clinker.plan.config.BlocksConfig;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.graph.Acknowledging;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.Editing;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputNode.WrittenFields;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks an output's {@code acknowledge}, and the {@code set} that overrides the headers of its answers. */
final class AcknowledgeCheck {

    private static final String ENVELOPE = "envelope";
    private static final String HEADER = "header";

    private final OutputConfig config;
    private final Spanned<String> kind;
    private final Site site;
    private final MappingEntries<MappingEntries<SourceText>> set;
    private final List<Column> columns = new ArrayList<>(List.of(Column.of(Acknowledging.SEGMENT, Type.STRING)));

    AcknowledgeCheck(OutputConfig config, Spanned<String> kind, Site site) {
        this.config = config;
        this.kind = kind;
        this.site = site;
        this.set = config.blocks().map(BlocksConfig::set).orElse(MappingEntries.none());
    }

    OutputContent check() {
        if (!site.context().marking().rejects()) {
            site.diagnostics().error(Code.CONFLICT, kind.span(), "`acknowledge` answers rejected messages too, but "
                    + "under `strategy: fail_fast` the first of them ends the job")
                    .help("add `error_handling: {strategy: continue}`");
        }
        config.format().refuseBlockOptions("acknowledge", Set.of(), site.diagnostics());
        checkBlockNames();
        List<Building.Assignment> envelope = assignments(ENVELOPE, Set.of());
        List<Building.Assignment> header = assignments(HEADER, Set.of(BlockVariable.NUMBER));
        Span span = config.blocks().map(BlocksConfig::span).orElse(kind.span());
        OutputBlocks.Level message = new OutputBlocks.Level(new Spanned<>(HEADER, span), items(header), header.size(),
                false);
        OutputBlocks blocks = new OutputBlocks(items(envelope), List.of(message), OutputBlocks.Messages.SEVERAL, span);
        Optional<AnswerPlan> plan = source().flatMap(source -> config.format().chosen()
                .flatMap(output -> AnswerFormats.plan(kind.value(), source, output, blocks, site.diagnostics())));

        List<Lineage> lineage = new ArrayList<>(Collections.nCopies(columns.size(), Lineage.NONE));
        lineage.set(0, Lineage.of(site.input().port().node(), Editing.TEXT).through(false));
        return new OutputContent(plan.map(format -> new Acknowledging(kind.value(), format, envelope, header)),
                Optional.of(new WrittenFields(new Schema(columns), List.of(), CarriedFields.NONE)),
                plan.map(WritePlan.class::cast), lineage);
    }

    /** Empty unless the input is a source, and it and the output have the format of this kind of answer. */
    private Optional<InputFormat> source() {
        Destinations nodes = site.context().destinations();
        String name = site.input().port().node();
        if (!nodes.isSource(name)) {
            if (!name.isEmpty()) {
                site.diagnostics().error(Code.BAD_WIRING, site.input().span(),
                        "an output with `acknowledge` reads a source, but `%s` is none".formatted(name))
                        .help("it answers every message that a source met, so name that source as `input`");
            }
            return Optional.empty();
        }
        String received = site.input().flow().provenance().sources().getOrDefault(name, "");
        if (kind.value().isEmpty() || received.isEmpty() || config.format().name().isEmpty()) {
            return Optional.empty();
        }
        String wanted = AnswerFormats.formatOf(kind.value());
        if (!received.equals(wanted) || !config.format().name().equals(wanted)) {
            site.diagnostics().error(Code.CONFLICT, kind.span(), ("`acknowledge: %s` needs a source and an output of "
                    + "type `%s`, but they are `%s` and `%s`")
                    .formatted(kind.value(), wanted, received, config.format().name()))
                    .help("X12 is answered with `997` or `999`, HL7 with `ack`, and EDIFACT with `contrl`");
            return Optional.empty();
        }
        return nodes.formatOf(name);
    }

    private void checkBlockNames() {
        List<String> known = List.of(ENVELOPE, HEADER);
        set.keys().stream().filter(name -> !known.contains(name.value())).forEach(name -> site.diagnostics()
                .error(Code.INVALID_NAME, name.span(), "with `acknowledge`, `set` has no block `" + name.value() + "`")
                .help("it takes " + Suggestions.list(known))
                .suggest(name.value(), known));
    }

    /** They read constants and variables, since an answer has no row. */
    private List<Building.Assignment> assignments(String block, Set<BlockVariable> offered) {
        Scope scope = site.scope(Flow.of(Schema.of(), List.of(), false, RowHistory.NONE.aggregated(site.name())));
        List<Building.Assignment> compiled = new ArrayList<>();
        for (MappingEntries.Entry<SourceText> entry : set.values().getOrDefault(block, MappingEntries.none())
                .spanned()) {
            BlockExpression value = site.context().cxl().inBlock(entry.value().value(), scope, false, offered,
                    site.diagnostics());
            compiled.add(new Building.Assignment(
                    new OutputBlocks.Item(entry.key(), value.type(), value.constant(), false, entry.value().span()),
                    value));
            columns.add(Column.of(block + "." + entry.key().value(), value.type()));
        }
        return compiled;
    }

    private static List<OutputBlocks.Item> items(List<Building.Assignment> assignments) {
        return assignments.stream().map(Building.Assignment::item).toList();
    }
}
