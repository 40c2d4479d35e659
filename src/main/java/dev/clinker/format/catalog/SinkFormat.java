package dev.clinker.format.catalog;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.convert.ColumnStyles;
import dev.clinker.format.csv.CsvOutput;
import dev.clinker.format.edifact.EdifactOutput;
import dev.clinker.format.fixed.FixedOutput;
import dev.clinker.format.frame.Reconstruction;
import dev.clinker.format.hl7.Hl7Output;
import dev.clinker.format.json.JsonOutput;
import dev.clinker.format.parquet.ParquetOutput;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.schema.SchemaFiles;
import dev.clinker.format.swift.SwiftOutput;
import dev.clinker.format.x12.X12Output;
import dev.clinker.format.xlsx.XlsxOutput;
import dev.clinker.format.xml.XmlOutput;
import dev.clinker.record.Schema;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Variants;
import java.util.Optional;
import java.util.Set;

/** The part of an output's {@code config} that formats read, and the plan that they make of it. */
public final class SinkFormat {
    private static final Variants<OutputFormat> FORMATS = FormatNames.withMistakes(new Variants<OutputFormat>("format")
            .withOptions("csv", CsvOutput.SHAPE.map(OutputFormat.Csv::new), "Delimited text.")
            .withOptions("fixed_width", FixedOutput.SHAPE.map(OutputFormat.FixedWidth::new), "Fields at set places.")
            .withOptions("xlsx", XlsxOutput.SHAPE.map(OutputFormat.Xlsx::new), "One sheet of an Excel workbook.")
            .withOptions("parquet", ParquetOutput.SHAPE.map(OutputFormat.Parquet::new), "Apache Parquet.")
            .withOptions("json", JsonOutput.SHAPE.map(OutputFormat.Json::new), "An array of objects, or NDJSON.")
            .withOptions("x12", X12Output.SHAPE.map(OutputFormat.X12::new), "ASC X12 interchanges.")
            .withOptions("edifact", EdifactOutput.SHAPE.map(OutputFormat.Edifact::new), "UN/EDIFACT interchanges.")
            .withOptions("hl7", Hl7Output.SHAPE.map(OutputFormat.Hl7::new), "HL7 v2 messages.")
            .withOptions("swift", SwiftOutput.SHAPE.map(OutputFormat.Swift::new), "SWIFT MT messages.")
            .withOptions("xml", XmlOutput.SHAPE.map(OutputFormat.Xml::new), "An element for each record."));

    /** For the keys of an output's {@code config} to include. */
    public static final Keys KEYS = new Keys("an output's format")
            .include(OutputDeclaration.KEYS)
            .include(Reconstruction.KEYS);
    private static final Key<OutputFormat> TYPE = KEYS.variant("type", FORMATS, "The format to write.");

    private final Fields config;

    /** @param config read with the {@link #KEYS} among its own; it may hold any mistakes */
    public SinkFormat(Fields config) {
        this.config = config;
    }

    /** The format's name, such as {@code csv}; empty after a mistake. */
    public String name() {
        return config.variant(TYPE).map(Spanned::value).orElse("");
    }

    /** The format with its options; empty after a mistake. */
    public Optional<OutputFormat> chosen() {
        return config.find(TYPE).map(Spanned::value);
    }

    /** Refuses the options that go with {@code set}, but for those {@code allowed}, on an output that has this key. */
    public void refuseBlockOptions(String key, Set<String> allowed, Diagnostics diagnostics) {
        chosen().flatMap(SinkFormat::blockOptions).stream().flatMap(options -> options.needingSet().stream())
                .filter(option -> !allowed.contains(option.value()))
                .forEach(option -> diagnostics.error(Code.CONFLICT, option.span(),
                        "the option `" + option.value() + "` does not go with `" + key + "`")
                        .help("it is for an output that builds messages from rows"));
    }

    /** Present unless there is a mistake; a mistake may still leave a plan. */
    public Optional<WritePlan> plan(OutputFacts facts, SchemaFiles files, Diagnostics diagnostics) {
        chosen().flatMap(SinkFormat::blockOptions).ifPresent(options -> options.refuse(diagnostics));
        OutputDeclaration output = OutputDeclaration.read(config, facts, files, diagnostics);
        ColumnStyles styles = ColumnStyles.of(output.columns(), facts, diagnostics);
        OutputFacts styled = facts.withColumns(styles.styled(facts.columns()));
        return chosen()
                .filter(format -> output.allowOnly(features(format), name(), diagnostics))
                .map(format -> plan(format, output, styled, diagnostics))
                .map(new Reconstruction(config, facts, diagnostics)::around)
                .map(plan -> StyledPlan.around(plan, styles));
    }

    /**
     * The levels of an output that has {@code set}; empty after a mistake.
     *
     * @param set the place of that key
     */
    public Optional<BlockOptions> blockOptions(Span set, Diagnostics diagnostics) {
        Optional<BlockOptions> options = chosen().flatMap(SinkFormat::blockOptions);
        if (chosen().isPresent() && options.isEmpty()) {
            diagnostics.error(Code.CONFLICT, set, "an output of type `" + name() + "` has no blocks for `set` to fill")
                    .help("compute its columns in a transform, and choose them with `mapping`");
        }
        return options;
    }

    /** As {@link #plan}, for an output that has {@code set} and so {@link #blockOptions}. */
    public Optional<BuildPlan> build(OutputBlocks blocks, OutputFacts facts, SchemaFiles files,
            Diagnostics diagnostics) {
        Schema paths = StyledBuildPlan
                .paths(blocks.levels().stream().flatMap(level -> level.items().stream()).toList());
        OutputFacts ofPaths = new OutputFacts(paths, true, false, name -> false, facts.split(), facts.sections(),
                facts.wiredSections(), facts.sourceFormats());
        OutputDeclaration output = OutputDeclaration.read(config, ofPaths, files, diagnostics);
        ColumnStyles styles = ColumnStyles.of(output.columns(), ofPaths, diagnostics);
        Reconstruction.refuseBesideSet(config, diagnostics);
        return chosen()
                .filter(format -> output.allowOnly(featuresWithSet(format), name() + "` with `set", diagnostics))
                .flatMap(format -> build(format, blocks, output, ofPaths, diagnostics))
                .map(plan -> StyledBuildPlan.around(plan, styles, blocks));
    }

    private static Optional<BlockOptions> blockOptions(OutputFormat format) {
        return switch (format) {
            case OutputFormat.Csv csv -> Optional.empty();
            case OutputFormat.Xlsx xlsx -> Optional.empty();
            case OutputFormat.Parquet parquet -> Optional.empty();
            case OutputFormat.FixedWidth(FixedOutput options) -> Optional.of(options.blocks());
            case OutputFormat.Json(JsonOutput options) -> Optional.of(options.blocks());
            case OutputFormat.Xml(XmlOutput options) -> Optional.of(options.blocks());
            case OutputFormat.X12(X12Output options) -> Optional.of(options.building().blocks());
            case OutputFormat.Edifact(EdifactOutput options) -> Optional.of(options.blocks());
            case OutputFormat.Hl7(Hl7Output options) -> Optional.of(options.building().blocks());
            case OutputFormat.Swift(SwiftOutput options) -> Optional.of(options.blocks());
        };
    }

    private static Optional<BuildPlan> build(OutputFormat format, OutputBlocks blocks, OutputDeclaration output,
            OutputFacts facts, Diagnostics diagnostics) {
        return switch (format) {
            case OutputFormat.Csv csv -> Optional.empty();
            case OutputFormat.Xlsx xlsx -> Optional.empty();
            case OutputFormat.Parquet parquet -> Optional.empty();
            case OutputFormat.FixedWidth(FixedOutput options) -> options.build(blocks, output, diagnostics);
            case OutputFormat.Json(JsonOutput options) -> Optional.of(options.build(blocks, output, diagnostics));
            case OutputFormat.Xml(XmlOutput options) -> Optional.of(options.build(blocks, output, diagnostics));
            case OutputFormat.X12(X12Output options) -> Optional.of(options.build(blocks, diagnostics));
            case OutputFormat.Edifact(EdifactOutput options) -> Optional.of(options.build(blocks, diagnostics));
            case OutputFormat.Hl7(Hl7Output options) -> Optional.of(options.build(blocks, diagnostics));
            case OutputFormat.Swift(SwiftOutput options) -> Optional.of(options.build(blocks, facts, diagnostics));
        };
    }

    private static Set<Feature> featuresWithSet(OutputFormat format) {
        return format instanceof OutputFormat.FixedWidth ? FixedOutput.FEATURES_WITH_SET : Set.of();
    }

    private static Set<Feature> features(OutputFormat format) {
        return switch (format) {
            case OutputFormat.Csv csv -> CsvOutput.FEATURES;
            case OutputFormat.FixedWidth fixed -> FixedOutput.FEATURES;
            case OutputFormat.Xlsx xlsx -> XlsxOutput.FEATURES;
            case OutputFormat.Parquet parquet -> ParquetOutput.FEATURES;
            case OutputFormat.Json json -> JsonOutput.FEATURES;
            case OutputFormat.Xml xml -> XmlOutput.FEATURES;
            case OutputFormat.X12 x12 -> X12Output.FEATURES;
            case OutputFormat.Edifact edifact -> EdifactOutput.FEATURES;
            case OutputFormat.Hl7 hl7 -> Hl7Output.FEATURES;
            case OutputFormat.Swift swift -> SwiftOutput.FEATURES;
        };
    }

    private static WritePlan plan(OutputFormat format, OutputDeclaration output, OutputFacts facts,
            Diagnostics diagnostics) {
        return switch (format) {
            case OutputFormat.Csv(CsvOutput options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.FixedWidth(FixedOutput options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.Xlsx(XlsxOutput options) -> options.plan(output);
            case OutputFormat.Parquet(ParquetOutput options) -> options.plan(output);
            case OutputFormat.Json(JsonOutput options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.Xml(XmlOutput options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.X12(X12Output options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.Edifact(EdifactOutput options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.Hl7(Hl7Output options) -> options.plan(output, facts, diagnostics);
            case OutputFormat.Swift(SwiftOutput options) -> options.plan(output, facts, diagnostics);
        };
    }
}
