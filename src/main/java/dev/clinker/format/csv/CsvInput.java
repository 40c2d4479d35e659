package dev.clinker.format.csv;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.table.Positions;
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
import org.jspecify.annotations.Nullable;

/**
 * The options of a CSV source.
 *
 * @param delimiter null if each file's own is to be found
 * @param multiRecordSpellings the same, but trimming unless told not to
 */
public record CsvInput(@Nullable Character delimiter, char quote, boolean hasHeader, int skipRows,
        @Nullable Charset encoding, Spellings spellings, Spellings multiRecordSpellings) {

    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES, Feature.SPLIT_ESCAPES, Feature.RECORDS_SCHEMA);

    private static final Keys KEYS = new Keys("CSV source options")
            .include(Encodings.INPUT_KEYS)
            .include(SpellingKeys.KEYS);
    private static final OptionalKey<Character> DELIMITER = KEYS.optional("delimiter", Characters.ascii("delimiter"),
            "What parts the cells. By default, whichever of comma, semicolon, tab and bar fits the header.");
    private static final Key<Character> QUOTE_CHAR = KEYS.withDefault("quote_char", Characters.ascii("quote_char"), '"',
            "What encloses a cell that holds the delimiter or a line end.");
    private static final Key<Boolean> HAS_HEADER = KEYS.withDefault("has_header", Shapes.BOOL, true,
            "Whether a row names the columns. If not, cells are read in the schema's order.");
    private static final Key<Integer> SKIP_ROWS = KEYS.withDefault("skip_rows", Shapes.intFrom(0), 0,
            "How many lines to drop from the top of each file.");

    public static final Shape<CsvInput> SHAPE = KEYS.readAs(CsvInput::read);

    public ReadPlan plan(SourceDeclaration source, Envelope envelope, Diagnostics diagnostics) {
        if (source.schema().form() instanceof Records records) {
            return CsvMultiRecordPlan.of(this, records, source, envelope, diagnostics);
        }
        envelope.refuse("a `csv` source with one type of record", diagnostics);
        SourceColumns.requireSplitValues(source, diagnostics);
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        boolean byPosition = !hasHeader && source.schema().complete();
        return new CsvReadPlan(this, columns, byPosition ? Positions.of(columns, diagnostics) : null);
    }

    private static CsvInput read(Fields fields) {
        char quote = fields.get(QUOTE_CHAR);
        fields.find(DELIMITER)
                .filter(delimiter -> delimiter.value() == quote && !fields.isBroken(QUOTE_CHAR))
                .ifPresent(delimiter -> fields.diagnostics().error(Code.CONFLICT, delimiter.span(),
                        "`delimiter` and `quote_char` are both " + Characters.describe(quote)));
        return new CsvInput(fields.get(DELIMITER).orElse(null), quote, fields.get(HAS_HEADER), fields.get(SKIP_ROWS),
                Encodings.input(fields), SpellingKeys.read(fields, false), SpellingKeys.read(fields, true));
    }
}
