package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.Kind;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;

/** One entry of {@code pipeline.vars}. */
public record VariableConfig(Kind kind, Optional<Spanned<Literal>> defaultValue, boolean isPublic) {
    private static final Keys KEYS = new Keys("a variable");
    private static final Key<Kind> TYPE = KEYS.required("type", VariableValues.KINDS, "The kind of its value.");
    private static final OptionalKey<Literal> DEFAULT = KEYS.optional("default", Shapes.LITERAL,
            "Its value when a job sends none. Without a default, every job must send one.");
    private static final Key<Boolean> PUBLIC = KEYS.withDefault("public", Shapes.BOOL, false,
            "Whether the job shows its value, and an output's `path` may hold it as `{var:NAME}`.");

    static final Shape<VariableConfig> SHAPE = KEYS
            .readAs(fields -> new VariableConfig(fields.get(TYPE), fields.find(DEFAULT), fields.get(PUBLIC)));
}
