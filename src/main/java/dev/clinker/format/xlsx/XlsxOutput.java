package dev.clinker.format.xlsx;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The options of an xlsx output. */
public record XlsxOutput(String sheet) {
    public static final Set<Feature> FEATURES = Set.of(Feature.MULTIPLE, Feature.JOIN_VALUES, Feature.JOIN_IN_CELL);

    private static final Pattern SHEET_NAME = Pattern.compile("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]+(?<!')");
    private static final int LONGEST_SHEET_NAME = 31;

    private static final Keys KEYS = new Keys("xlsx output options");
    private static final Key<String> SHEET = KEYS.withDefault("sheet", Shapes.TEXT.refine(XlsxOutput::checkName),
            "Sheet1", "The worksheet's name.");

    public static final Shape<XlsxOutput> SHAPE = KEYS.readAs(fields -> new XlsxOutput(fields.get(SHEET)));

    public WritePlan plan(OutputDeclaration output) {
        return new XlsxWritePlan(sheet, output.cellJoins(), output.columns().stream()
                .filter(column -> column.scale() != null).map(DeclaredColumn::name).collect(Collectors.toSet()));
    }

    private static Optional<String> checkName(Spanned<String> name, Diagnostics diagnostics) {
        if (name.value().length() <= LONGEST_SHEET_NAME && SHEET_NAME.matcher(name.value()).matches()) {
            return Optional.of(name.value());
        }
        diagnostics.error(Code.INVALID_VALUE, name.span(), "the `sheet` `" + name.value() + "` is not a name that "
                + "Excel allows")
                .help("use 1 to 31 characters, none of `[]:*?/\\`, and no apostrophe at either end");
        return Optional.empty();
    }
}
