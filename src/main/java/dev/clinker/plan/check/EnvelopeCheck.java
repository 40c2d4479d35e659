package dev.clinker.plan.check;

import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.document.Envelope;
import dev.clinker.plan.config.EnvelopeConfig;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks the sections that an envelope makes. Its body's columns, and all that is known of them, pass unchanged. */
final class EnvelopeCheck {
    private final EnvelopeConfig config;
    private final Site site;
    private final Flow body;
    private final Map<String, Map<String, Slot>> slots = new LinkedHashMap<>();
    /** Those of the header, and then those of the footer. */
    private final List<SourceText> texts = new ArrayList<>();
    private boolean open;

    private record Slot(Span span, int position) {}

    private EnvelopeCheck(EnvelopeConfig config, Site site) {
        this.config = config;
        this.site = site;
        this.body = site.input().flow();
        this.open = site.inputs().stream().anyMatch(input -> input.flow().open());
    }

    static CheckedNode check(EnvelopeConfig config, Site site) {
        return new EnvelopeCheck(config, site).check();
    }

    private CheckedNode check() {
        CxlCompiler cxl = site.context().cxl();
        Scope scope = site.scope(body);
        List<Expression> header = declare(config.header()).stream()
                .map(text -> cxl.header(text, scope, site.diagnostics()))
                .toList();
        Aggregation footer = cxl.groupValues(declare(config.footer()), scope, site.diagnostics());
        List<Type> types = Stream
                .concat(header.stream().map(Expression::type), footer.output().columns().stream().map(Column::type))
                .toList();

        Map<String, Schema> provided = new LinkedHashMap<>(body.provenance().sections());
        List<EnvelopeNode.Section> sections = slots.keySet().stream().map(this::section).toList();
        sections.forEach(section -> provided.put(section.name(), new Schema(section.fields().stream()
                .map(field -> Column.of(field.name(), types.get(field.position())))
                .toList())));
        EnvelopeNode node = new EnvelopeNode(site.name(), site.span(), site.input().port(), body.schema(),
                config.strategy(), header, footer, sections, sides(provided), body.provenance().nodes());
        return CheckedNode.of(node,
                new Flow(body.schema(), body.lineage(), body.emitted(), open, body.provenance().providing(provided)));
    }

    /** Gives each field its place, and gives their expressions in that order. */
    private List<SourceText> declare(MappingEntries<MappingEntries<SourceText>> written) {
        int first = texts.size();
        open |= !written.complete();
        for (MappingEntries.Entry<MappingEntries<SourceText>> section : written.spanned()) {
            Envelope.checkName(section.key(), site.diagnostics());
            checkNotWired(section.key());
            Map<String, Slot> fields = slots.computeIfAbsent(section.key().value(), unused -> new LinkedHashMap<>());
            open |= !section.value().value().complete();
            for (MappingEntries.Entry<SourceText> field : section.value().value().spanned()) {
                Slot earlier = fields.putIfAbsent(field.key().value(), new Slot(field.key().span(), texts.size()));
                texts.add(field.value().value());
                if (earlier != null) {
                    site.diagnostics().error(Code.DUPLICATE_NAME, field.key().span(),
                            "both `header` and `footer` give the section `%s` a field `%s`"
                                    .formatted(section.key().value(), field.key().value()))
                            .related("first given here", earlier.span());
                }
            }
        }
        return List.copyOf(texts.subList(first, texts.size()));
    }

    private void checkNotWired(Spanned<String> section) {
        config.sides().stream().filter(side -> side.value().equals(section.value())).forEach(side -> site.diagnostics()
                .error(Code.CONFLICT, section.span(),
                        "`config` makes a section `%1$s`, but so does the `%1$s` input".formatted(side.value()))
                .help("give this one another name")
                .related("the input is here", side.span()));
    }

    private EnvelopeNode.Section section(String name) {
        return new EnvelopeNode.Section(name, Objects.requireNonNull(slots.get(name)).entrySet().stream()
                .map(field -> new EnvelopeNode.Field(field.getKey(), field.getValue().position()))
                .toList());
    }

    /** Adds their sections to those {@code provided}. */
    private List<EnvelopeNode.Side> sides(Map<String, Schema> provided) {
        List<EnvelopeNode.Side> sides = new ArrayList<>();
        for (Spanned<String> key : config.sides()) {
            Site.Inflow input = site.inputs().get(1 + sides.size());
            provided.put(key.value(), new Schema(input.flow().schema().visible()));
            sides.add(new EnvelopeNode.Side(key.value(), input.port()));
        }
        return sides;
    }
}
