package dev.clinker.format.csv;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.Formulas;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.table.Positions;
import dev.clinker.format.table.TableRows;
import dev.clinker.format.text.Characters;
import dev.clinker.format.text.Encodings;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The options of a CSV source.
 *
 * @param delimiter null if each file's own is to be found
 * @param quote an ASCII character, or {@code Dialect.NONE}
 * @param escape likewise
 * @param spacedQuotes whether spaces may stand before an opening quote
 * @param multiRecordSpellings the same, but trimming unless told not to
 */
public record CsvInput(@Nullable String delimiter, int quote, int escape, Formulas formulas, boolean spacedQuotes,
        TableRows rows, ShortRows shortRows, @Nullable Charset encoding, Spellings spellings,
        Spellings multiRecordSpellings) {

    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES, Feature.SPLIT_ESCAPES, Feature.RECORDS_SCHEMA);

    private static final Keys KEYS = new Keys("CSV source options")
            .include(Encodings.INPUT_KEYS)
            .include(SpellingKeys.KEYS)
            .include(TableRows.KEYS);
    private static final OptionalKey<String> DELIMITER = KEYS.optional("delimiter",
            Characters.upTo(Dialect.LONGEST_DELIMITER, "delimiter"),
            "What parts the cells. By default, whichever of comma, semicolon, tab and bar fits the header.");
    private static final Key<String> QUOTE_CHAR = KEYS.withDefault("quote_char", Characters.asciiOrNone("quote_char"),
            "\"", "What encloses a cell that holds the delimiter or a line end; empty if quotes are only text.");
    private static final OptionalKey<String> ESCAPE_CHAR = KEYS.optional("escape_char",
            Characters.asciiOrNone("escape_char"),
            "What makes text of a quote, a delimiter or a line end that follows it, such as a backslash.");
    private static final Key<ShortRows> SHORT_ROWS = KEYS.withDefault("short_rows", Shapes.oneOf(ShortRows.class),
            ShortRows.REJECT, "Whether a row with too few cells is a bad record, or gets empty ones at its end.");
    private static final Key<Formulas> FORMULAS = KEYS.withDefault("formulas", Shapes.oneOf(Formulas.class),
            Formulas.ESCAPE, "Under `escape`, the `'` that a CSV output puts before a formula is taken off again.");

    public static final Shape<CsvInput> SHAPE = KEYS.readAs(CsvInput::read);

    /** What becomes of a row with too few cells. */
    public enum ShortRows {
        REJECT,
        PAD
    }

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        if (source.schema().form() instanceof Records records) {
            rows.refuseSkipAfterHeader("in a file of several record types", diagnostics);
            return CsvMultiRecordPlan.of(reading(multiRecordSpellings, source), records, source, envelope, diagnostics);
        }
        envelope.refuse("a `csv` source with one type of record", diagnostics);
        SourceColumns.requireSplitValues(source, diagnostics);
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        boolean byPosition = !rows.hasHeader() && source.schema().complete();
        return new CsvReader.Plan(reading(spellings, source), columns,
                byPosition ? Positions.of(columns, diagnostics) : null);
    }

    Dialect dialect(String found) {
        return new Dialect(found, quote, escape, formulas, spacedQuotes, false);
    }

    /** Whether the text holds the quote or the escape, so that it cannot be the delimiter. */
    boolean isMark(String text) {
        return IntStream.of(quote, escape).anyMatch(mark -> mark != Dialect.NONE && text.indexOf(mark) >= 0);
    }

    /** These options as they apply to one schema. */
    private CsvInput reading(Spellings used, SourceDeclaration source) {
        boolean trims = used.trim()
                || source.schema().columns().stream().anyMatch(column -> Boolean.TRUE.equals(column.trim()));
        return new CsvInput(delimiter, quote, escape, formulas, trims, rows, shortRows, encoding, used, used);
    }

    private static CsvInput read(Fields fields) {
        int quote = Dialect.mark(fields.get(QUOTE_CHAR));
        int escape = Dialect.mark(fields.get(ESCAPE_CHAR).orElse(""));
        // A quote that escapes a quote is the doubling that is always read.
        CsvInput options = new CsvInput(fields.get(DELIMITER).orElse(null), quote,
                escape == quote ? Dialect.NONE : escape, fields.get(FORMULAS), false, TableRows.read(fields),
                fields.get(SHORT_ROWS), Encodings.input(fields), spellings(fields, false), spellings(fields, true));
        fields.find(DELIMITER)
                .filter(delimiter -> options.isMark(delimiter.value()) && !fields.isBroken(QUOTE_CHAR))
                .ifPresent(delimiter -> fields.diagnostics().error(Code.CONFLICT, delimiter.span(), "`delimiter` is "
                        + Characters.describe(delimiter.value()) + ", which holds the `quote_char` or the "
                        + "`escape_char`"));
        return options;
    }

    private static Spellings spellings(Fields fields, boolean trimsByDefault) {
        return SpellingKeys.read(fields, trimsByDefault).withEmpty(Spellings.Empty.IS_NULL_UNLESS_QUOTED);
    }
}
