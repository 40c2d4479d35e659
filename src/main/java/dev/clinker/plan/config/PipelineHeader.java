package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.DateFormat;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.record.DatePattern;
import dev.clinker.record.Kind;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The {@code pipeline} block. */
public record PipelineHeader(
        String name,
        MappingEntries<VariableConfig> variables,
        List<DatePattern> dateFormats,
        OptionalLong memoryLimit,
        String rulesPath) {

    static final PipelineHeader BROKEN = new PipelineHeader("", new MappingEntries<>(List.of(), List.of(), false),
            List.of(),
            OptionalLong.empty(), "");

    private static final Keys MEMORY_KEYS = new Keys("`memory`")
            .hint("backpressure", Shapes.oneOf("spill", "pause", "both"), "Accepted; changes nothing.")
            .hint("resume_threshold", Shapes.FRACTION, "Accepted; changes nothing.");
    private static final OptionalKey<Long> LIMIT = MEMORY_KEYS.optional("limit", Sizes.MEMORY,
            "The most memory that a job holds, such as `256M`. What does not fit goes to disk.");

    private static final Keys CONCURRENCY_KEYS = new Keys("`concurrency`")
            .hint("threads", Shapes.longFrom(1), "Accepted; the server chooses.")
            .hint("chunk_size", Shapes.longFrom(1), "Accepted; the server chooses.");

    private static final Keys KEYS = new Keys("`pipeline`")
            .hint("description", Shapes.FREE_TEXT, "For readers.")
            .hint("concurrency", CONCURRENCY_KEYS.readAs(Fields::span), "Accepted; changes nothing.")
            .hint("batch_size", Shapes.longFrom(1), "Accepted; changes nothing.")
            .refuse("metrics", "remove it; the job reports its counts, and the server has `/actuator/prometheus`")
            .refuse("date_locale", "remove it; give the spellings of dates in `date_formats` or a column's `format`")
            .refuse("log_rules", "remove it; `trace` in CXL adds entries to the job's warnings")
            .refuse("include_provenance", "remove it, and emit `$source.file` and `$source.row` as columns");
    private static final Key<String> NAME = KEYS.required("name", Shapes.TEXT, "Labels the plan and its jobs.");
    private static final OptionalKey<MappingEntries<VariableConfig>> VARS = KEYS.optional("vars",
            Shapes.mapOf(VariableConfig.SHAPE), "Values that each job may set, read in CXL as `$vars.NAME`.");
    private static final OptionalKey<Items<DatePattern>> DATE_FORMATS = KEYS.optional("date_formats",
            Shapes.listOf(DateFormat.PATTERN),
            "strftime patterns that sources try first on date columns without a `format`.");
    private static final Key<Optional<Long>> MEMORY = KEYS.withDefault("memory",
            MEMORY_KEYS.readAs(fields -> fields.get(LIMIT)), Optional.empty(), "Bounds the memory of a job.");
    private static final OptionalKey<String> RULES_PATH = KEYS.optional("rules_path",
            Shapes.TEXT.refine(UserPaths::check), "The folder that tells apart uploaded modules of one name.");

    static final Shape<PipelineHeader> SHAPE = KEYS.readAs(fields -> new PipelineHeader(
            fields.find(NAME).map(Spanned::value).orElse(""),
            Partial.entries(fields, VARS),
            Partial.items(fields, DATE_FORMATS).values(),
            fields.get(MEMORY).map(OptionalLong::of).orElseGet(OptionalLong::empty),
            fields.get(RULES_PATH).orElse("")));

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
}
