package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import java.util.List;
import java.util.Set;

/** A key, or a form of one, that a format must say that it takes. */
public enum Feature {
    /** The column keys {@code source_name}, {@code default}, {@code required} and {@code enum}. */
    READING_RULES("it says how a source reads a column; in an output, remove it"),
    /** The column key {@code optional}. */
    OPTIONAL("it lets a `csv`, `xlsx` or `parquet` file lack a column; here a nullable type or a `default` is enough"),
    /** The column key {@code rounding}, which every output takes. */
    ROUNDING("a source never rounds; use `round` in a transform, or `rounding` in the `schema` of an output"),
    TRIM("it says how a source reads text"),
    MULTIPLE("declare a column for each value instead"),
    PATH("only `hl7`, `x12`, `edifact`, `swift` and `xml` sources have paths; name another field with `source_name`"),
    /** The column keys of a {@link FixedPosition}. */
    LAYOUT("only `fixed_width` has a layout"),
    /** {@code schema: {fields: …}}. */
    FIELDS_SCHEMA("write the list of columns directly under `schema`"),
    GENERATED_SCHEMA("list the columns under `schema`"),
    RECORDS_SCHEMA("list the columns of one type of record under `schema`"),
    FORMAT_SCHEMA("only a `fixed_width` source has one; list the columns under `schema`"),
    SPLIT_VALUES("read the text whole, and cut it with `split` in a transform"),
    /** {@code escape} and {@code json} in {@code split_values}. */
    SPLIT_ESCAPES("only `csv` takes it"),
    SPLIT_TO_ROWS("read the values into a `multiple` column, and use `emit each` in a transform"),
    JOIN_VALUES("remove it: this format writes an array in its own way"),
    /** {@code delimiter}, {@code on_conflict} and {@code escape} in {@code join_values}. */
    JOIN_IN_CELL("it is for formats that write an array into one cell, such as `csv`"),
    /** {@code repeat_as} and {@code wrap_in} in {@code join_values}. */
    JOIN_AS_ELEMENTS("only `xml` takes it");

    private final String help;

    Feature(String help) {
        this.help = help;
    }

    /** @param what the key as a message names it, such as "`pad` on column `id`" */
    Use at(Span span, String what, List<Use> parts) {
        return new Use(this, span, what, parts);
    }

    /**
     * One place where a pipeline uses a feature.
     *
     * @param parts the uses inside it, of which nothing is said if this one is refused
     */
    public record Use(Feature feature, Span span, String what, List<Use> parts) {
        /**
         * Refuses each use that {@code supported} lacks, and says whether there was none.
         *
         * @param node such as "a `csv` source"
         */
        static boolean allow(List<Use> uses, Set<Feature> supported, String node, Diagnostics diagnostics) {
            boolean allowed = true;
            for (Use use : uses) {
                if (supported.contains(use.feature)) {
                    allowed &= allow(use.parts, supported, node, diagnostics);
                } else {
                    diagnostics.error(Code.NOT_SUPPORTED, use.span, use.what + " is not supported in " + node)
                            .help(use.feature.help);
                    allowed = false;
                }
            }
            return allowed;
        }
    }
}
