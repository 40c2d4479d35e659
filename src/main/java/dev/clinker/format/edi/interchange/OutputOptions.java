package dev.clinker.format.edi.interchange;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.WritePlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.FieldSlot;
import dev.clinker.format.edi.write.MessageWritePlan;
import dev.clinker.format.edi.write.WriteOptions;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that X12 and EDIFACT outputs share.
 *
 * @param header the elements of a literal interchange header
 * @param section the one whose header is echoed
 * @param messageType for rows that give none
 * @param broken whether a mistake hides {@code header} or {@code section}
 */
public record OutputOptions(@Nullable Spanned<List<String>> header, @Nullable Spanned<String> section,
        @Nullable String messageType, WriteOptions text, boolean broken) {
    /** For a format's options to include. */
    public static final Keys KEYS = new Keys("an output's interchange").include(WriteOptions.KEYS);

    private static final OptionalKey<Items<String>> HEADER = KEYS.optional("interchange", Shapes.listOf(Shapes.TEXT),
            "The elements of the one interchange header to write. By default, each row's own is repeated.");
    private static final OptionalKey<String> SECTION = KEYS.optional("interchange_from_doc", Shapes.TEXT,
            "The `$doc` section whose header opens each interchange.");

    /** Reads the {@link #KEYS}. */
    public static OutputOptions read(Fields fields, OptionalKey<String> messageType) {
        Spanned<List<String>> header = fields.find(HEADER)
                .filter(items -> items.value().complete())
                .map(items -> items.map(Items::values))
                .orElse(null);
        return new OutputOptions(header, fields.find(SECTION).orElse(null), fields.get(messageType).orElse(null),
                WriteOptions.read(fields), (header == null && fields.has(HEADER)) || fields.isBroken(SECTION));
    }

    /** Checks them against what reaches the output. */
    public WritePlan plan(Envelopes envelopes, WritingRules rules, OutputDeclaration output, OutputFacts facts,
            Diagnostics diagnostics) {
        MessageWritePlan.check(envelopes.format(), name -> RowSlots.takes(name, envelopes),
                RowSlots.describe(envelopes), output, facts, diagnostics);
        FieldSlot.overlap(facts.columns().names(), PositionNames.ELEMENTS)
                .ifPresent(problem -> diagnostics.error(Code.CONFLICT, output.span(), problem));
        if (section != null) {
            Envelope.checkProvided("interchange_from_doc", section, facts, diagnostics);
        }
        if (header != null) {
            try {
                refuseVariables(envelopes.interchange().header(), header.value());
                rules.literal(header.value());
            } catch (BadFile unfit) {
                diagnostics.error(Code.INVALID_VALUE, header.span(), "in `interchange`, " + unfit.message());
            }
        } else if (section == null && !broken) {
            requireSource(envelopes, envelopes.interchange(), "`interchange` or `interchange_from_doc`", output, facts,
                    diagnostics);
        }
        return new MessageWritePlan(rules.extension(), rules.mediaType(),
                MessageWritePlan.echoing(header == null ? section : null),
                context -> new InterchangeWriter(envelopes, rules, this, context));
    }

    /**
     * The elements of a literal header are text, which is easily forgotten.
     *
     * @throws BadFile for one that looks like a variable
     */
    public static void refuseVariables(String id, List<String> elements) {
        for (int position = 1; position <= elements.size(); position++) {
            String element = elements.get(position - 1);
            if (element.contains("$vars.")) {
                throw new BadFile("%s%s%s is %s, which would be written as it stands: these entries are text, not CXL"
                        .formatted(id, position < 10 ? "0" : "", position, ValueText.quote(element)));
            }
        }
    }

    /** Refuses to echo a header that no row can have. */
    public static void requireSource(Envelopes envelopes, Envelopes.Wrapper echoed, String options,
            OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        if (facts.complete() && !facts.sourceFormats().contains(envelopes.format())) {
            diagnostics.error(Code.CONFLICT, output.span(), "the output needs the option " + options + ": no `"
                    + envelopes.format() + "` source feeds it, so its rows have no `" + echoed.header()
                    + "` to repeat");
        }
    }
}
