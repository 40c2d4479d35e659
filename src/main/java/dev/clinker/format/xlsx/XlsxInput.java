package dev.clinker.format.xlsx;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.SpellingKeys;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.table.Positions;
import dev.clinker.format.table.TableRows;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Set;

/**
 * The options of an xlsx source.
 *
 * @param sheets empty if the pipeline chooses none
 */
public record XlsxInput(List<SheetChoice> sheets, TableRows rows, Spellings spellings) {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES);

    private static final Keys KEYS = new Keys("xlsx source options").include(TableRows.KEYS).include(SpellingKeys.KEYS);
    private static final Shape<SheetChoice> CHOICE = Shapes.either(Shapes.intFrom(1).map(SheetChoice.Numbered::new),
            Shapes.TEXT.map(name -> name.equals("*") ? new SheetChoice.AllVisible() : new SheetChoice.Named(name)));
    private static final OptionalKey<List<SheetChoice>> SHEET = KEYS.optional("sheet",
            Shapes.oneOrMore(CHOICE).map(Items::values),
            "A worksheet's name or number from 1, a list of those, or `*` for every visible one. By default, the "
                    + "first visible one that is not blank.");

    public static final Shape<XlsxInput> SHAPE = KEYS.readAs(fields -> new XlsxInput(
            fields.get(SHEET).orElse(List.of()), TableRows.read(fields),
            SpellingKeys.read(fields, false).withEmpty(Spellings.Empty.IS_NULL)));

    boolean readsSeveralSheets() {
        return sheets.size() > 1 || sheets.contains(new SheetChoice.AllVisible());
    }

    public ReadPlan plan(SourceDeclaration source, Diagnostics diagnostics) {
        SourceColumns.requireSplitValues(source, diagnostics);
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        boolean byPosition = !rows.hasHeader() && source.schema().complete();
        return new XlsxReadPlan(this, columns, byPosition ? Positions.of(columns, diagnostics) : null);
    }

    /** One item of a source's {@code sheet}. */
    public sealed interface SheetChoice {
        /** Written {@code *}, which no sheet's name can hold. */
        record AllVisible() implements SheetChoice {}

        /** Counting from 1, hidden sheets too. */
        record Numbered(int number) implements SheetChoice {}

        record Named(String name) implements SheetChoice {}
    }
}
