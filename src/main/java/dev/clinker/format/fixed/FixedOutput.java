package dev.clinker.format.fixed;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Warnings;
import dev.clinker.format.WritePlan;
import dev.clinker.format.convert.ColumnStyles;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.DeclaredSchema;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.table.LooseNames;
import dev.clinker.format.text.Encodings;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options of a fixed-width output. */
public record FixedOutput(FixedOptions geometry, TextOutput text, FrameOptions frames, BlockOptions blocks,
        @Nullable FillerLines fill) {
    /** With {@code trim}, so that one layout serves both ways. Of the reading rules it takes only {@code default}. */
    public static final Set<Feature> FEATURES = Set.of(Feature.LAYOUT, Feature.FIELDS_SCHEMA, Feature.TRIM,
            Feature.READING_RULES);

    /** A source's layout serves as it is, whatever it says about reading. */
    public static final Set<Feature> FEATURES_WITH_SET = Set.of(Feature.LAYOUT, Feature.FIELDS_SCHEMA, Feature.TRIM,
            Feature.READING_RULES, Feature.RECORDS_SCHEMA);

    public static final Shape<FixedOutput> SHAPE = new Keys("fixed-width output options")
            .include(FixedOptions.KEYS)
            .include(Encodings.OUTPUT_KEYS)
            .include(FrameOptions.KEYS)
            .include(BlockOptions.KEYS)
            .include(FillerLines.KEYS)
            .readAs(fields -> new FixedOutput(FixedOptions.read(fields), Encodings.output(fields),
                    FrameOptions.read(fields), BlockOptions.read(fields, FillerLines.KEY),
                    fields.get(FillerLines.KEY).orElse(null)));

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        if (output.schema() == null) {
            diagnostics.error(Code.CONFLICT, output.span(), "a `fixed_width` output needs a `schema`")
                    .help("list the columns to write, each with its `width`");
        }
        int errors = diagnostics.errorCount();
        output.columns().forEach(column -> check(column, facts, diagnostics));
        checkConstants(output.columns(), facts.columns().names(), diagnostics);
        RecordLayout layout = RecordLayout.of(output.columns(), geometry.countsBytes(text.charset()), diagnostics)
                .forWriting(diagnostics);
        boolean sound = diagnostics.errorCount() == errors;
        return new FixedWritePlan(this, layout, layout.fields().stream()
                .map(field -> sound ? defaultOf(field, counting(layout), diagnostics) : Value.NULL)
                .toList());
    }

    /** Empty after a mistake. */
    public Optional<BuildPlan> build(OutputBlocks set, OutputDeclaration output, Diagnostics diagnostics) {
        frames.refuseBesideSet(diagnostics);
        DeclaredSchema schema = output.schema();
        if (schema != null && schema.form() instanceof DeclaredSchema.Records records) {
            return Optional.of(new FixedBuildPlan(this, records, set, diagnostics));
        }
        if (schema == null || schema.complete()) {
            diagnostics.error(Code.CONFLICT, set.span(), "with `set`, a `fixed_width` output needs a `schema` that has "
                    + "`discriminator` and `records`").help("each level is the `id` of a type of record");
        }
        return Optional.empty();
    }

    /** Packed numbers are not text, so the rest of their record is encoded field by field. */
    PositionUnit counting(RecordLayout layout) {
        return layout.hasPacked() ? PositionUnit.ENCODED_BYTES : geometry.counting(text.charset());
    }

    Value defaultOf(Field field, PositionUnit counting, Diagnostics diagnostics) {
        Spanned<Literal> written = field.column().fallback();
        if (written == null) {
            return Value.NULL;
        }
        try {
            Value value = ColumnStyles.defaultOf(field.column(), diagnostics);
            if (!(value instanceof NullValue)) {
                new FieldText(counting, text, Warnings.NONE).spell(field, value);
            }
            return value;
        } catch (RecordFailure misfit) {
            diagnostics.error(Code.INVALID_VALUE, written.span(), "the `default` of " + misfit.message());
            return Value.NULL;
        }
    }

    /** A constant {@code Amount} where the column {@code amount} has no place would write its default for every sum. */
    private static void checkConstants(List<DeclaredColumn> layout, List<String> incoming, Diagnostics diagnostics) {
        Set<String> placed = layout.stream().map(DeclaredColumn::name).collect(Collectors.toSet());
        Set<String> arriving = new HashSet<>(incoming);
        Map<String, String> leftOut = new HashMap<>();
        incoming.stream().filter(name -> !placed.contains(name))
                .forEach(name -> leftOut.putIfAbsent(LooseNames.fold(name), name));
        for (DeclaredColumn column : layout) {
            String meant = leftOut.get(LooseNames.fold(column.name()));
            if (meant != null && column.fallback() != null && !arriving.contains(column.name())) {
                diagnostics.error(Code.UNKNOWN_COLUMN, column.span(),
                        "`%s` would always be its `default`, since the column is spelt `%s`".formatted(column.name(),
                                meant))
                        .help("spell it as the column is, or give the constant another name");
            }
        }
    }

    private static void check(DeclaredColumn column, OutputFacts facts, Diagnostics diagnostics) {
        String subject = "column `" + column.name() + "`";
        int position = facts.columns().indexOf(column.name());
        if (position >= 0 && facts.columns().column(position).type().kind() == Kind.ARRAY) {
            diagnostics.error(Code.CONFLICT, column.span(), subject + " is `multiple` or an array, which a "
                    + "fixed-width field cannot hold").help("make it one text with `join` in a transform");
        } else if (position < 0 && column.fallback() == null && facts.complete()
                && !facts.claimCarried().test(new Spanned<>(column.name(), column.span()))) {
            diagnostics.error(Code.UNKNOWN_COLUMN, column.span(), "no " + subject + " reaches this output")
                    .help("for a constant or filler, give it a `default`, such as `default: \"\"`; if it is a carried "
                            + "field, write `on_unmapped: auto_widen` on its source")
                    .suggest(column.name(), facts.columns().names());
        }
        if (column.sourceName() != null || column.required() || column.choices() != null) {
            diagnostics.error(Code.NOT_SUPPORTED, column.span(), "`source_name`, `required` and `enum` on " + subject
                    + " are not supported in an output").help("they say how a source reads a column; remove them");
        }
    }
}
