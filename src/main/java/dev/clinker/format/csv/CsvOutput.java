package dev.clinker.format.csv;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.Formulas;
import dev.clinker.format.WritePlan;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.text.Characters;
import dev.clinker.format.text.Encodings;
import dev.clinker.format.text.TextOutput;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.Set;

/**
 * The options of a CSV output.
 *
 * @param decimalComma whether decimals and floats have a comma before their fraction
 */
public record CsvOutput(Dialect dialect, boolean decimalComma, LineSeparator lineSeparator, TextOutput text,
        FrameOptions frames) {

    public static final Set<Feature> FEATURES = Set.of(Feature.MULTIPLE, Feature.JOIN_VALUES, Feature.JOIN_IN_CELL);

    private static final Keys KEYS = new Keys("CSV output options").include(Encodings.OUTPUT_KEYS)
            .include(FrameOptions.KEYS);
    private static final Key<String> DELIMITER = KEYS.withDefault("delimiter",
            Characters.upTo(Dialect.LONGEST_DELIMITER, "delimiter"), ",", "What parts the cells.");
    private static final Key<String> QUOTE_CHAR = KEYS.withDefault("quote_char", Characters.asciiOrNone("quote_char"),
            "\"", "What encloses a cell that holds the delimiter or a line end. If empty, that is a bad record.");
    private static final Key<String> DECIMAL_SEPARATOR = KEYS.withDefault("decimal_separator", Shapes.oneOf(".", ","),
            ".", "The mark before the fraction of a decimal or a float.");
    private static final Key<Formulas> FORMULAS = KEYS.withDefault("formulas", Shapes.oneOf(Formulas.class),
            Formulas.ESCAPE, "Under `escape`, text that a spreadsheet would run gets a `'` in front.");
    private static final Key<LineSeparator> LINE_SEPARATOR = KEYS.withDefault("line_separator",
            Shapes.oneOf(LineSeparator.class), LineSeparator.LF, "What ends each row.");
    private static final Key<Boolean> BOM = KEYS.withDefault("bom", Shapes.BOOL, false,
            "Whether the file starts with a byte order mark, which Excel needs to see that it is UTF-8.");

    public static final Shape<CsvOutput> SHAPE = KEYS.readAs(CsvOutput::read);

    /** What ends a row. */
    public enum LineSeparator {
        LF,
        CRLF
    }

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        for (String name : facts.columns().names()) {
            text.firstLacking(name).ifPresent(lacking -> diagnostics
                    .error(Code.CONFLICT, output.span(), "the name of column `" + name + "` holds `" + lacking
                            + "`, which the `encoding` " + text.charset().name() + " lacks")
                    .help("rename the column with `mapping`"));
        }
        return new CsvWritePlan(this, output.cellJoins());
    }

    private static CsvOutput read(Fields fields) {
        String delimiter = fields.get(DELIMITER);
        String quote = fields.get(QUOTE_CHAR);
        if (!quote.isEmpty() && delimiter.contains(quote) && !fields.isBroken(QUOTE_CHAR)) {
            fields.diagnostics().error(Code.CONFLICT, fields.spanned(DELIMITER).span(),
                    "`delimiter` is " + Characters.describe(delimiter) + ", which holds the `quote_char`");
        }
        Charset charset = Encodings.output(fields).charset();
        new TextOutput(charset, false).firstLacking(delimiter).ifPresent(lacking -> fields.diagnostics().error(
                Code.CONFLICT, fields.spanned(DELIMITER).span(),
                "`delimiter` holds `" + lacking + "`, which the `encoding` " + charset.name() + " lacks"));
        if (fields.get(BOM) && !TextOutput.hasByteOrderMark(charset)) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(BOM), "`bom` is `true`, but the `encoding` "
                    + charset.name() + " has no byte order mark");
        }
        Dialect dialect = new Dialect(delimiter, Dialect.mark(quote), Dialect.NONE, fields.get(FORMULAS), false, false);
        return new CsvOutput(dialect, fields.get(DECIMAL_SEPARATOR).equals(","), fields.get(LINE_SEPARATOR),
                new TextOutput(charset, fields.get(BOM)), FrameOptions.read(fields));
    }
}
