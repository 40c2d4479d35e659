package dev.clinker.format.schema;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the plan knows of an output, beyond the keys that formats read.
 *
 * @param columns as they are written, under their written names
 * @param complete false if, after a mistake upstream, there may be more columns
 * @param carriedFields whether carried fields may be written after them
 * @param claimCarried says whether the format may take a carried field by this name, as {@code mapping} may. If so, the
 *        job warns when no record has it.
 * @param split whether the output has a {@code split}
 * @param sections the {@code $doc} sections that its rows may have, each with its fields
 * @param wiredSections those among them that the inputs of an envelope node give
 * @param sourceFormats of the sources upstream, by name
 */
public record OutputFacts(Schema columns, boolean complete, boolean carriedFields,
        Predicate<Spanned<String>> claimCarried, boolean split,
        Map<String, Schema> sections, Set<String> wiredSections, List<String> sourceFormats) {

    public OutputFacts withColumns(Schema others) {
        return new OutputFacts(others, complete, carriedFields, claimCarried, split, sections, wiredSections,
                sourceFormats);
    }
}
