package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.Extract;
import dev.clinker.format.records.RecordTypes;
import dev.clinker.format.records.RowShapes;
import dev.clinker.format.schema.DeclaredSchema;
import dev.clinker.format.schema.DeclaredSchema.Discriminator;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of a fixed-width source. */
public record FixedInput(FixedOptions geometry, int skipRows, @Nullable Charset encoding, Spellings spellings,
        @Nullable FillerLines fill) {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.TRIM, Feature.MULTIPLE,
            Feature.SPLIT_VALUES, Feature.LAYOUT, Feature.FIELDS_SCHEMA, Feature.RECORDS_SCHEMA, Feature.FORMAT_SCHEMA);

    private static final Keys KEYS = new Keys("fixed-width source options")
            .include(FixedOptions.KEYS)
            .include(FillerLines.KEYS)
            .include(Encodings.INPUT_KEYS)
            .include(SpellingKeys.KEYS);
    private static final Key<Integer> SKIP_ROWS = KEYS.withDefault("skip_rows", Shapes.intFrom(0), 0,
            "How many lines to drop from the top of each file; under `line_separator: none`, how many records.");

    public static final Shape<FixedInput> SHAPE = KEYS.readAs(fields -> new FixedInput(FixedOptions.read(fields),
            fields.get(SKIP_ROWS), Encodings.input(fields),
            SpellingKeys.read(fields, true).withEmpty(Spellings.Empty.IS_NULL),
            fields.get(FillerLines.KEY).orElse(null)));

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        if (source.formatSchema() != null) {
            refuseSecondLayout(source.schema(), diagnostics);
        }
        DeclaredSchema layout = RowShapes.layoutOf(source);
        if (layout.form() instanceof Records records) {
            return planSeveral(records, source, envelope, diagnostics);
        }
        envelope.refuse("a `fixed_width` source with one type of record", diagnostics);
        SourceColumns.requireSplitValues(source, diagnostics);
        return new FixedReadPlan(this, List.of(layOut(layout, diagnostics)),
                RowShapes.compile(source, spellings, diagnostics), null);
    }

    private ReadPlan planSeveral(Records records, SourceDeclaration source, Envelope envelope,
            Diagnostics diagnostics) {
        TagPlace tag = tagPlace(records, diagnostics);
        int start = tag.start();
        int width = tag.width();
        List<RecordLayout> layouts = records.types().stream()
                .map(type -> layOut(type.schema(), diagnostics).atLeast(start + width))
                .toList();
        RecordTypes types = new RecordTypes(records,
                envelope.extractedBy(Extract.Method.RECORD_TYPE, "fixed_width", diagnostics), source, spellings,
                diagnostics);
        return new FixedReadPlan(this, layouts, types.shapes(), new FixedReadPlan.Tags(types, start, start + width));
    }

    /** Where each line has its tag. */
    record TagPlace(int start, int width) {}

    static TagPlace tagPlace(Records records, Diagnostics diagnostics) {
        Discriminator tag = records.discriminator();
        if (tag.start() == null || tag.field() != null) {
            diagnostics.error(Code.CONFLICT, tag.span(), "in fixed-width, the `discriminator` takes `start` and "
                    + "`width`, and no `field`").help("say where the tag is, as in `{start: 0, width: 2}`");
        }
        int start = tag.start() == null ? 0 : tag.start().value();
        int width = tag.width() == null ? 1 : tag.width().value();
        if ((long) start + width > RecordLayout.LONGEST) {
            diagnostics.error(Code.TOO_LARGE, tag.span(), "the `discriminator` ends past " + RecordLayout.LONGEST);
        }
        records.types().forEach(type -> checkTagFits(type.tag(), width, diagnostics));
        return new TagPlace(start, width);
    }

    private RecordLayout layOut(DeclaredSchema schema, Diagnostics diagnostics) {
        return RecordLayout.of(schema.columns(), geometry.countsBytes(charset()), diagnostics).forReading(diagnostics);
    }

    /** Of a file with no byte order mark. */
    Charset charset() {
        return Objects.requireNonNullElse(encoding, UTF_8);
    }

    private static void checkTagFits(Spanned<String> tag, int width, Diagnostics diagnostics) {
        if (tag.value().codePointCount(0, tag.value().length()) > width) {
            diagnostics.error(Code.CONFLICT, tag.span(), "the `tag` `" + tag.value() + "` is longer than the `width` "
                    + "of the `discriminator`, " + width);
        }
    }

    private static void refuseSecondLayout(DeclaredSchema schema, Diagnostics diagnostics) {
        boolean placed = schema.columns().stream()
                .flatMap(column -> column.uses().stream())
                .anyMatch(use -> use.feature() == Feature.LAYOUT);
        if (placed || schema.form() instanceof Records) {
            diagnostics.error(Code.CONFLICT, schema.span(), "both `schema` and `format_schema` give a layout")
                    .help("remove `format_schema`, or leave only names and types in `schema`");
        }
    }
}
