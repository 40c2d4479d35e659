package dev.clinker.format.document;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A source's {@code envelope}: the sections that it declares, in written order.
 *
 * @param complete false if a broken one is left out
 */
public record Envelope(List<Section> sections, boolean complete) {
    private static final Keys SECTION_KEYS = new Keys("a section");
    private static final Key<Extract> EXTRACT = SECTION_KEYS.required("extract", Extract.SHAPE,
            "Where in the file the section is.");
    private static final Key<List<DeclaredColumn>> FIELDS = SECTION_KEYS.withDefault("fields", SectionFields.SHAPE,
            List.of(), "The fields that `$doc` can read, each with its type.");
    private static final Shape<Function<Spanned<String>, Section>> SECTION = SECTION_KEYS.readAs(Envelope::section);

    private static final Keys ENVELOPE_KEYS = new Keys("an `envelope`");
    private static final Key<MappingEntries<Function<Spanned<String>, Section>>> SECTIONS = ENVELOPE_KEYS.withDefault(
            "sections", Shapes.mapOf(SECTION), MappingEntries.none(), "The sections, under names of your choice.");

    /** For the keys of a source's {@code config} to include. */
    public static final Keys KEYS = new Keys("a source's sections");
    private static final OptionalKey<Envelope> ENVELOPE = KEYS.optional("envelope",
            ENVELOPE_KEYS.readAs(Envelope::envelope), "The parts of a file around its rows, for `$doc` to read.");

    public Envelope {
        sections = List.copyOf(sections);
    }

    /** One declared section. Its fields are nullable columns. */
    public record Section(Spanned<String> name, Extract extract, List<DeclaredColumn> fields) {}

    /** Reads the {@link #KEYS}, whatever mistakes they hold. */
    public static Envelope read(Fields config) {
        return config.get(ENVELOPE).orElse(new Envelope(List.of(), !config.isBroken(ENVELOPE)));
    }

    /** Whether the plan has every section that the user meant to declare. */
    public boolean isProvidedBy(ReadPlan plan) {
        Set<String> provided = plan.sections().keySet();
        return complete && sections.stream().allMatch(section -> provided.contains(section.name().value()));
    }

    /** Refuses a name that {@code $doc} could not tell from a format's private ones. */
    public static void checkName(Spanned<String> name, Diagnostics diagnostics) {
        if (name.value().isEmpty() || Echo.isPrivate(name.value())) {
            diagnostics.error(Code.INVALID_NAME, name.span(), "a section cannot be named `" + name.value() + "`")
                    .help("its name must not be empty or start with `$`");
        }
    }

    /** Refuses a {@code …_from_doc} option that names no section of the output's rows. */
    public static void checkProvided(String option, Spanned<String> section, OutputFacts facts,
            Diagnostics diagnostics) {
        if (facts.complete() && !facts.sections().containsKey(section.value())) {
            diagnostics.error(Code.UNKNOWN_VARIABLE, section.span(), "`" + option + "` names the section `"
                    + section.value() + "`, which no source or envelope node upstream provides")
                    .help("declare it in a source's `envelope`")
                    .suggest(section.value(), facts.sections().keySet());
        }
    }

    /** Refuses every section that is not extracted in the one way that {@code format} has, and gives the others. */
    public List<Section> extractedBy(Extract.Method method, String format, Diagnostics diagnostics) {
        List<Section> suited = new ArrayList<>();
        for (Section section : sections) {
            Extract extract = section.extract();
            if (extract.method() == method) {
                suited.add(section);
            } else {
                diagnostics.error(Code.CONFLICT, extract.keySpan(), "the `extract` of section `"
                        + section.name().value() + "` in `envelope` has `" + extract.method()
                        + "`, which does not suit a source of type `" + format + "`").help("use `" + method + "`");
            }
        }
        return suited;
    }

    /** Refuses every section, for a source that has none. */
    public void refuse(String source, Diagnostics diagnostics) {
        for (Section section : sections) {
            diagnostics.error(Code.NOT_SUPPORTED, section.name().span(), "`envelope` declares the section `"
                    + section.name().value() + "`, but " + source + " has no sections");
        }
    }

    private static Function<Spanned<String>, Section> section(Fields fields) {
        Extract extract = fields.get(EXTRACT);
        List<DeclaredColumn> declared = fields.get(FIELDS);
        return name -> new Section(name, extract, declared);
    }

    private static Envelope envelope(Fields fields) {
        fields.get(SECTIONS).keys().forEach(name -> checkName(name, fields.diagnostics()));
        return new Envelope(fields.get(SECTIONS).spanned().stream()
                .map(entry -> entry.value().value().apply(entry.key()))
                .toList(), !fields.hasErrors());
    }
}
