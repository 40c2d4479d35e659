package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.math.BigDecimal;
import java.util.Optional;

/** The {@code dlq} block. */
public record DlqConfig(Rules overall, MappingEntries<Rules> perSource, boolean includeReason,
        boolean includeSourceRow) {
    static final DlqConfig DEFAULT = new DlqConfig(new Rules(Optional.empty(), Optional.empty(), Optional.empty()),
            MappingEntries.none(), true, true);

    /** The decimal that was written, so that a rate of exactly 0.1 compares as equal to it. */
    static final Shape<BigDecimal> RATE = Shapes.FRACTION.map(BigDecimal::valueOf);

    private static final Keys RULE_KEYS = new Keys("an entry of `per_source`");
    private static final OptionalKey<String> PATH = RULE_KEYS.optional("path", Shapes.TEXT.refine(UserPaths::check),
            "Names a CSV download that holds the rejects.");
    private static final OptionalKey<BigDecimal> MAX_RATE = RULE_KEYS.optional("max_rate", RATE,
            "The job fails if at least this share of the records is rejected.");
    private static final OptionalKey<Long> MIN_RECORDS = RULE_KEYS.optional("min_records", Shapes.longFrom(0),
            "`max_rate` applies only if this many records were read; 100 by default.");

    private static final Keys KEYS = new Keys("`dlq`").include(RULE_KEYS);
    private static final Key<Boolean> INCLUDE_REASON = KEYS.withDefault("include_reason", Shapes.BOOL, true,
            "Whether reject files have the category and message.");
    private static final Key<Boolean> INCLUDE_SOURCE_ROW = KEYS.withDefault("include_source_row", Shapes.BOOL, true,
            "Whether reject files have the records' own columns.");
    private static final OptionalKey<MappingEntries<Rules>> PER_SOURCE = KEYS.optional("per_source",
            Shapes.mapOf(RULE_KEYS.readAs(DlqConfig::rules)), "A file and a rate for each source named here.");

    static final Shape<DlqConfig> SHAPE = KEYS.readAs(fields -> new DlqConfig(rules(fields),
            Partial.entries(fields, PER_SOURCE), fields.get(INCLUDE_REASON), fields.get(INCLUDE_SOURCE_ROW)));

    /** For the rejects of all sources, or of one. */
    public record Rules(
            Optional<Spanned<String>> path,
            Optional<Spanned<BigDecimal>> maxRate,
            Optional<Long> minRecords) {}

    private static Rules rules(Fields fields) {
        return new Rules(fields.find(PATH), fields.find(MAX_RATE), fields.get(MIN_RECORDS));
    }
}
