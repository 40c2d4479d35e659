package dev.clinker.plan.config;

import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.SourceGroups.Granularity;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/**
 * The keys with which a source makes its records fail together.
 *
 * @param key the columns of {@code correlation_key}
 * @param keyed where {@code correlation_key} is written, if it is
 * @param granularity {@code dlq_granularity}, if it is written
 */
public record GroupingConfig(List<Spanned<String>> key, Optional<Span> keyed,
        Optional<Spanned<Granularity>> granularity) {

    static final Keys KEYS = new Keys("a source's groups");
    private static final OptionalKey<Items<String>> KEY = KEYS.optional("correlation_key",
            Shapes.oneOrMore(Shapes.TEXT), "Records that are equal in these columns are rejected together.");
    private static final OptionalKey<Granularity> GRANULARITY = KEYS.optional("dlq_granularity",
            Shapes.oneOf(Granularity.class),
            "What is rejected when a record fails. By default that record, or its whole message where segment rows "
                    + "reach an output of their own format, or an output acknowledges the source. `document` is the "
                    + "whole file.");

    static GroupingConfig read(Fields fields) {
        return new GroupingConfig(
                Partial.items(fields, KEY).spanned(),
                fields.has(KEY) ? Optional.of(fields.keySpan(KEY)) : Optional.empty(),
                fields.find(GRANULARITY));
    }

    /** Where {@code dlq_granularity} has this value, if it does. */
    public Optional<Span> asksFor(Granularity wanted) {
        return granularity.filter(written -> written.value() == wanted).map(Spanned::span);
    }
}
