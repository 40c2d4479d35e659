package dev.clinker.format.catalog;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.convert.Survey;
import dev.clinker.format.csv.CsvInput;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edifact.EdifactInput;
import dev.clinker.format.fixed.FixedInput;
import dev.clinker.format.hl7.Hl7Input;
import dev.clinker.format.json.JsonInput;
import dev.clinker.format.parquet.ParquetInput;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OnUnmapped;
import dev.clinker.format.schema.SchemaFiles;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.swift.SwiftInput;
import dev.clinker.format.x12.X12Input;
import dev.clinker.format.xlsx.XlsxInput;
import dev.clinker.format.xml.XmlInput;
import dev.clinker.record.DatePattern;
import dev.clinker.record.Schema;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Variants;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a source's {@code config} that formats read, and the plan that they make of it. */
public final class SourceFormat {
    private static final Variants<InputFormat> FORMATS = FormatNames.withMistakes(new Variants<InputFormat>("format")
            .withOptions("csv", CsvInput.SHAPE.map(InputFormat.Csv::new), "Delimited text.")
            .withOptions("fixed_width", FixedInput.SHAPE.map(InputFormat.FixedWidth::new), "Fields at set places.")
            .withOptions("xlsx", XlsxInput.SHAPE.map(InputFormat.Xlsx::new), "One sheet of an Excel workbook.")
            .withOptions("parquet", ParquetInput.SHAPE.map(InputFormat.Parquet::new), "Apache Parquet.")
            .withOptions("json", JsonInput.SHAPE.map(InputFormat.Json::new), "An array of objects, or NDJSON.")
            .withOptions("x12", X12Input.SHAPE.map(InputFormat.X12::new), "ASC X12 interchanges.")
            .withOptions("edifact", EdifactInput.SHAPE.map(InputFormat.Edifact::new), "UN/EDIFACT interchanges.")
            .withOptions("hl7", Hl7Input.SHAPE.map(InputFormat.Hl7::new), "HL7 v2 messages.")
            .withOptions("swift", SwiftInput.SHAPE.map(InputFormat.Swift::new), "SWIFT MT messages.")
            .withOptions("xml", XmlInput.SHAPE.map(InputFormat.Xml::new), "An element for each record."));

    /** For the keys of a source's {@code config} to include. */
    public static final Keys KEYS = new Keys("a source's format")
            .include(SourceDeclaration.KEYS)
            .include(Envelope.KEYS);
    private static final Key<InputFormat> TYPE = KEYS.variant("type", FORMATS, "The format of the source's files.");

    private final Fields config;

    /** @param config read with the {@link #KEYS} among its own; it may hold any mistakes */
    public SourceFormat(Fields config) {
        this.config = config;
    }

    /**
     * All that is known of a source's rows.
     *
     * @param format its name, such as {@code csv}; empty after a mistake
     * @param readPlan present unless there is a mistake; a mistake may still leave one
     * @param complete false if, after a mistake, the rows may have more columns than {@code schema}, or more
     *        sections
     * @param widensExplicitly whether {@code on_unmapped: auto_widen} is written out
     */
    public record Planned(String format, Optional<ReadPlan> readPlan, Schema schema, boolean complete,
            boolean widensExplicitly) {}

    /** The format with its options; empty after a mistake. */
    public Optional<InputFormat> chosen() {
        return config.find(TYPE).map(Spanned::value);
    }

    /** @param dateFormats {@code pipeline.date_formats}, each read with {@code DateFormat.PATTERN} */
    public Planned plan(List<DatePattern> dateFormats, SchemaFiles files, Diagnostics diagnostics) {
        SourceDeclaration source = SourceDeclaration.read(config, dateFormats, files, diagnostics);
        String name = config.variant(TYPE).map(Spanned::value).orElse("");
        Envelope envelope = Envelope.read(config);
        Optional<ReadPlan> plan = chosen()
                .filter(format -> source.allowOnly(features(format), name, diagnostics))
                .map(format -> surveyed(format, source, envelope, diagnostics));
        Schema schema = plan.map(ReadPlan::schema).orElseGet(source.schema()::toSchema);
        boolean widens = source.onUnmappedWritten() && source.onUnmapped() == OnUnmapped.AUTO_WIDEN;
        boolean complete = source.schema().isComplete(plan.isPresent())
                && plan.map(envelope::isProvidedBy).orElse(envelope.complete() && envelope.sections().isEmpty());
        return new Planned(name, plan, schema, complete, widens);
    }

    private static Set<Feature> features(InputFormat format) {
        return switch (format) {
            case InputFormat.Csv csv -> CsvInput.FEATURES;
            case InputFormat.FixedWidth fixed -> FixedInput.FEATURES;
            case InputFormat.Xlsx xlsx -> XlsxInput.FEATURES;
            case InputFormat.Parquet parquet -> ParquetInput.FEATURES;
            case InputFormat.Json json -> JsonInput.FEATURES;
            case InputFormat.Xml xml -> XmlInput.FEATURES;
            case InputFormat.X12 x12 -> X12Input.FEATURES;
            case InputFormat.Edifact edifact -> EdifactInput.FEATURES;
            case InputFormat.Hl7 hl7 -> Hl7Input.FEATURES;
            case InputFormat.Swift swift -> SwiftInput.FEATURES;
        };
    }

    private static ReadPlan surveyed(InputFormat format, SourceDeclaration source, Envelope envelope,
            Diagnostics diagnostics) {
        ReadPlan plan = plan(format, source, envelope, diagnostics);
        Spellings spellings = openSpellings(format);
        if (spellings == null) {
            return plan;
        }
        return new SurveyedPlan(plan, () -> new Survey(spellings, source.dateFormats()),
                file -> plan(format, source.forFile(file), envelope, new Diagnostics()));
    }

    /** Null for a format whose standard says how dates and numbers are spelled. */
    private static @Nullable Spellings openSpellings(InputFormat format) {
        return switch (format) {
            case InputFormat.Csv csv -> csv.options().spellings();
            case InputFormat.FixedWidth fixed -> fixed.options().spellings();
            case InputFormat.Xlsx xlsx -> xlsx.options().spellings();
            case InputFormat.Json json -> json.options().spellings();
            case InputFormat.Xml xml -> xml.options().spellings();
            case InputFormat.Parquet parquet -> null;
            case InputFormat.X12 x12 -> null;
            case InputFormat.Edifact edifact -> null;
            case InputFormat.Hl7 hl7 -> null;
            case InputFormat.Swift swift -> null;
        };
    }

    private static ReadPlan plan(InputFormat format, SourceDeclaration source, Envelope envelope,
            Diagnostics diagnostics) {
        return switch (format) {
            case InputFormat.Csv(CsvInput options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.FixedWidth(FixedInput options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Json(JsonInput options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Xml(XmlInput options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Xlsx(XlsxInput options) -> {
                envelope.refuse("an `xlsx` source", diagnostics);
                yield options.plan(source, diagnostics);
            }
            case InputFormat.Parquet(ParquetInput options) -> {
                envelope.refuse("a `parquet` source", diagnostics);
                yield options.plan(source, diagnostics);
            }
            case InputFormat.X12(X12Input options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Edifact(EdifactInput options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Hl7(Hl7Input options) -> options.plan(source, envelope, diagnostics);
            case InputFormat.Swift(SwiftInput options) -> options.plan(source, envelope, diagnostics);
        };
    }
}
