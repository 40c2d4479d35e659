package dev.clinker.format.frame;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.WritePlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.write.MessageWritePlan;
import dev.clinker.format.frame.FrameablePlan.End;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** An output's {@code reconstruct_envelope}: checks which sections it chooses, and has its format write them. */
public final class Reconstruction {
    /** For the keys of an output's {@code config} to include. */
    public static final Keys KEYS = new Keys("an output's framing");
    private static final Key<Boolean> WANTED = KEYS.withDefault("reconstruct_envelope", Shapes.BOOL, false,
            "Whether a header and a footer are written around each frame, as `options.envelope` chooses them.");

    /** The sections that an envelope node's inputs of these names become, which are chosen by default. */
    public static final String HEADER = "header";
    public static final String TRAILER = "trailer";

    private final Fields config;
    private final OutputFacts facts;
    private final Diagnostics diagnostics;

    /** @param config read with the {@link #KEYS} among its own */
    public Reconstruction(Fields config, OutputFacts facts, Diagnostics diagnostics) {
        this.config = config;
        this.facts = facts;
        this.diagnostics = diagnostics;
    }

    /** An output that builds blocks has a header and a summary of its own. */
    public static void refuseBesideSet(Fields config, Diagnostics diagnostics) {
        if (config.get(WANTED)) {
            diagnostics.error(Code.CONFLICT, config.keySpan(WANTED), "`reconstruct_envelope` does not go with `set`")
                    .help("read the `$doc` fields in the blocks `header` and `summary`");
        }
    }

    /** The plan that writes frames, or the same one if there are none to write. */
    public WritePlan around(WritePlan plan) {
        if (!config.get(WANTED)) {
            if (plan instanceof FrameablePlan format && !config.isBroken(WANTED)) {
                format.frameOptions().span().ifPresent(span -> diagnostics
                        .error(Code.CONFLICT, span, "`options.envelope` needs `reconstruct_envelope: true`")
                        .help("add that beside `options`"));
            }
            return plan;
        }
        if (plan instanceof MessageWritePlan) {
            return plan;
        }
        if (facts.split()) {
            diagnostics.error(Code.CONFLICT, config.keySpan(WANTED),
                    "`reconstruct_envelope` does not go with `split`, which would cut through its frames");
        }
        if (plan instanceof FrameablePlan format) {
            return framed(format);
        }
        if (!facts.wiredSections().isEmpty()) {
            diagnostics.error(Code.NOT_SUPPORTED, config.keySpan(WANTED),
                    "`reconstruct_envelope` is not supported in this format, which has no place for a header or footer")
                    .help("write `csv`, `json`, `xml` or `fixed_width`, or emit the `$doc` fields as columns");
        }
        return plan;
    }

    private WritePlan framed(FrameablePlan format) {
        FrameOptions options = format.frameOptions();
        Optional<Spanned<String>> headerName = options.header().or(() -> byDefault(HEADER));
        Optional<Spanned<String>> footerName = options.footer().or(() -> byDefault(TRAILER));
        Optional<Spanned<String>> countField = options.countField()
                .filter(field -> !options.broken() && mayCount(field, footerName.isPresent(), format));
        Optional<FramedPlan.Section> header = headerName
                .flatMap(name -> section(End.HEADER, name, Optional.empty(), format));
        Optional<FramedPlan.Section> footer = footerName
                .flatMap(name -> section(End.FOOTER, name, countField, format));
        return header.isEmpty() && footer.isEmpty()
                ? format
                : new FramedPlan(format, header.orElse(null), footer.orElse(null));
    }

    private Optional<Spanned<String>> byDefault(String section) {
        return Optional.of(new Spanned<>(section, config.keySpan(WANTED)))
                .filter(unused -> facts.wiredSections().contains(section));
    }

    private boolean mayCount(Spanned<String> field, boolean hasFooter, FrameablePlan format) {
        String key = "`" + FrameOptions.COUNT_FIELD.name() + "`";
        if (!format.takesCountField()) {
            diagnostics.error(Code.NOT_SUPPORTED, field.span(), key + " is not supported in this format")
                    .help("count in an envelope node's `footer`, as in `count().to_string().pad_left(6, \"0\")`");
        } else if (!hasFooter && facts.complete()) {
            diagnostics.error(Code.CONFLICT, field.span(), key + " adds to a footer, but none is chosen")
                    .help("name its section in `" + FrameOptions.FOOTER.name() + "`");
        }
        return format.takesCountField() && hasFooter;
    }

    private Optional<FramedPlan.Section> section(End end, Spanned<String> name, Optional<Spanned<String>> countField,
            FrameablePlan format) {
        Envelope.checkProvided((end == End.HEADER ? FrameOptions.HEADER : FrameOptions.FOOTER).name(), name, facts,
                diagnostics);
        Schema own = facts.sections().get(name.value());
        if (own == null) {
            return Optional.empty();
        }
        List<Column> columns = new ArrayList<>(own.columns());
        countField.filter(field -> isNew(field, name.value(), own))
                .ifPresent(field -> columns.add(Column.of(field.value(), Type.INT)));
        Schema fields = new Schema(columns);
        format.checkSection(end, fields, (field, message) -> diagnostics.error(Code.INVALID_NAME, name.span(),
                "in the section `" + name.value() + "`, " + StringUtils.substringBefore(message, "; rename")));
        return Optional.of(new FramedPlan.Section(name.value(), fields, fields.size() > own.size()));
    }

    private boolean isNew(Spanned<String> countField, String section, Schema fields) {
        boolean taken = fields.indexOf(countField.value()) >= 0;
        if (taken) {
            diagnostics.error(Code.DUPLICATE_NAME, countField.span(), "`%s` is `%s`, which the section `%s` has already"
                    .formatted(FrameOptions.COUNT_FIELD.name(), countField.value(), section));
        }
        return !taken;
    }
}
