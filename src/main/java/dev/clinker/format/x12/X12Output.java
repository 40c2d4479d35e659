package dev.clinker.format.x12;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of an X12 output.
 *
 * @param groupHeader GS01 to GS08; null if each row's own GS is repeated
 * @param hasGroupHeader whether that option is written, even wrongly
 */
public record X12Output(OutputOptions options, @Nullable List<String> groupHeader, boolean hasGroupHeader,
        X12BuildOptions building) {
    public static final Set<Feature> FEATURES = Set.of();

    private static final int GROUP_ELEMENTS = 8;
    private static final Pattern GROUP_NUMBER = Pattern.compile("[0-9]{0,9}");

    private static final Keys KEYS = new Keys("X12 output options").include(OutputOptions.KEYS)
            .include(X12BuildOptions.KEYS);
    private static final OptionalKey<List<String>> GROUP_HEADER = KEYS.optional("group_header",
            Shapes.listOf(Shapes.TEXT).refine(X12Output::checkLength),
            "GS01 to GS08, where GS06 numbers the first group. By default, each row's own GS is repeated.");
    private static final OptionalKey<String> SET_TYPE = KEYS.optional(X12WritingRules.TYPE_OPTION, Shapes.TEXT,
            "ST01 for rows that have no `set_type`.");

    public static final Shape<X12Output> SHAPE = KEYS.readAs(fields -> new X12Output(
            OutputOptions.read(fields, SET_TYPE), fields.get(GROUP_HEADER).orElse(null), fields.has(GROUP_HEADER),
            X12BuildOptions.read(fields)));

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        if (!hasGroupHeader) {
            OutputOptions.requireSource(Isa.ENVELOPES, Isa.ENVELOPES.group(), "`group_header`", output, facts,
                    diagnostics);
        }
        if (groupHeader != null) {
            checkGroupHeader(groupHeader, output, facts, diagnostics);
        }
        Charset charset = Objects.requireNonNullElse(options.text().encoding(), UTF_8);
        return options.plan(Isa.ENVELOPES, new X12WritingRules(groupHeader, charset), output, facts, diagnostics);
    }

    public BuildPlan build(OutputBlocks set, Diagnostics diagnostics) {
        if (hasGroupHeader) {
            InterchangeBuildPlan.refuseBesideSet(GROUP_HEADER.name(), set.span(), diagnostics);
        }
        return building.plan(set, options, diagnostics);
    }

    private static void checkGroupHeader(List<String> elements, OutputDeclaration output, OutputFacts facts,
            Diagnostics diagnostics) {
        try {
            OutputOptions.refuseVariables("GS", elements);
        } catch (BadFile unfit) {
            diagnostics.error(Code.INVALID_VALUE, output.span(), "in `group_header`, " + unfit.message());
            return;
        }
        String number = elements.get(Isa.ENVELOPES.group().controlPosition() - 1);
        if (!GROUP_NUMBER.matcher(number).matches() && facts.columns().indexOf("group_ref") < 0) {
            diagnostics.error(Code.INVALID_VALUE, output.span(), "in `group_header`, GS06 is " + ValueText.quote(number)
                    + ", but must be a number of up to 9 digits")
                    .help("it numbers the first group: write `\"1\"` for 1");
        }
    }

    private static Optional<List<String>> checkLength(Spanned<Items<String>> list, Diagnostics diagnostics) {
        List<String> entries = list.value().values();
        if (list.value().complete() && entries.size() != GROUP_ELEMENTS) {
            diagnostics.error(Code.INVALID_VALUE, list.span(), "`group_header` has " + entries.size()
                    + " entries, but a `GS` has " + GROUP_ELEMENTS + " elements");
        }
        return entries.size() == GROUP_ELEMENTS ? Optional.of(entries) : Optional.empty();
    }
}
