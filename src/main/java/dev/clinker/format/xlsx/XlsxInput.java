package dev.clinker.format.xlsx;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.table.Positions;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Set;

/** The options of an xlsx source. */
public record XlsxInput(SheetChoice sheet, boolean hasHeader, int skipRows, Spellings spellings) {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES);

    private static final Keys KEYS = new Keys("xlsx source options").include(SpellingKeys.KEYS);
    private static final OptionalKey<SheetChoice> SHEET = KEYS.optional("sheet",
            Shapes.<SheetChoice>either(Shapes.intFrom(1).map(SheetChoice.Numbered::new),
                    Shapes.TEXT.map(SheetChoice.Named::new)),
            "The worksheet's name, or its number from 1. By default, the first visible one.");
    private static final Key<Boolean> HAS_HEADER = KEYS.withDefault("has_header", Shapes.BOOL, true,
            "Whether a row names the columns. If not, cells are read in the schema's order.");
    private static final Key<Integer> SKIP_ROWS = KEYS.withDefault("skip_rows", Shapes.intFrom(0), 0,
            "How many rows to drop from the top of the sheet.");

    public static final Shape<XlsxInput> SHAPE = KEYS.readAs(fields -> new XlsxInput(
            fields.get(SHEET).orElse(new SheetChoice.FirstVisible()), fields.get(HAS_HEADER), fields.get(SKIP_ROWS),
            SpellingKeys.read(fields, false).withEmpty(Spellings.Empty.IS_NULL)));

    public ReadPlan plan(SourceDeclaration source, Diagnostics diagnostics) {
        SourceColumns.requireSplitValues(source, diagnostics);
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        boolean byPosition = !hasHeader && source.schema().complete();
        return new XlsxReadPlan(this, columns, byPosition ? Positions.of(columns, diagnostics) : null);
    }
}
