package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a column, and the checks that need only that column. */
final class ColumnShapes {
    private static final Keys KEYS = new Keys("a column")
            .outline("write each column as in `- {name: id, type: int}`")
            .mistaken("nullable", "say it in the type, as in `type: nullable(int)`")
            .hint("long_unique", Shapes.BOOL, "Accepted, and changes nothing.");
    private static final Key<String> NAME = KEYS.required("name", Shapes.TEXT, "What later nodes call the column.");
    private static final OptionalKey<String> SOURCE_NAME = KEYS.optional("source_name", Shapes.TEXT,
            "What the file calls the field, if not `name`.");
    private static final OptionalKey<SourceText> PATH = KEYS.optional("path", Shapes.SOURCE_TEXT,
            "Where the value is in an HL7, X12, EDIFACT or SWIFT message.");
    private static final OptionalKey<DateFormat> FORMAT = KEYS.optional("format", DateFormat.SHAPE,
            "The one spelling of this column's dates: a strftime pattern, or `serial` for spreadsheet day numbers.");
    private static final OptionalKey<Integer> PRECISION = KEYS.optional("precision", Shapes.intFrom(1),
            "The most digits that a decimal may have.");
    private static final OptionalKey<Integer> SCALE = KEYS.optional("scale",
            Shapes.intBetween(0, DecimalValue.MAX_SCALE), "How many digits a decimal has after the point.");
    private static final Key<RoundingMode> ROUNDING = KEYS.withDefault("rounding",
            Shapes.oneOf(Decimals.ROUNDINGS, Decimals::nameOf), RoundingMode.HALF_EVEN,
            "In an output: how a decimal is rounded to its `scale`.");
    private static final OptionalKey<Literal> DEFAULT = KEYS.optional("default", Shapes.LITERAL,
            "Stands in for a null or absent value, and for empty text unless the type is `string`.");
    private static final Key<Boolean> REQUIRED = KEYS.withDefault("required", Shapes.BOOL, false,
            "Whether a null, absent or empty value fails the record.");
    private static final Key<Boolean> OPTIONAL = KEYS.withDefault("optional", Shapes.BOOL, false,
            "Whether a CSV, Excel or Parquet file may lack the column, which is then its `default` or null.");
    private static final OptionalKey<Items<Literal>> ENUM = KEYS.optional("enum",
            Shapes.nonEmptyListOf(Shapes.LITERAL), "The only values allowed, besides null.");
    private static final Key<Boolean> MULTIPLE = KEYS.withDefault("multiple", Shapes.BOOL, false,
            "Whether the column is an array of values of its `type`.");
    private static final OptionalKey<Boolean> TRIM = KEYS.optional("trim", Shapes.BOOL,
            "Whether space around text is dropped. Overrides the source's option.");
    private static final Key<Boolean> COERCE = KEYS.withDefault("coerce", Shapes.BOOL, true,
            "Values are always converted to the `type`, so only `true` is accepted.");

    static final Shape<DeclaredColumn> COLUMN = shape("a column", TypeShapes.CURRENT);
    /** An entry of the older spelling, {@code fields}. */
    static final Shape<DeclaredColumn> FIELD = shape("a fixed-width field", TypeShapes.WITH_OLDER_NAMES);

    private ColumnShapes() {}

    private static Shape<DeclaredColumn> shape(String title, Shape<Type> types) {
        Keys keys = new Keys(title).include(KEYS).include(FixedPosition.KEYS);
        Key<Type> type = keys.required("type", types, "What the values are converted to, such as `nullable(int)`.");
        return keys.readAs(fields -> read(fields, fields.find(type).map(Spanned::value).orElse(Type.ERROR)));
    }

    private static DeclaredColumn read(Fields fields, Type type) {
        Spanned<String> name = fields.spanned(NAME);
        String place = " on column `" + name.value() + "`";
        check(fields, name, place);
        UsedFeatures uses = new UsedFeatures(fields, place)
                .note(Feature.READING_RULES, SOURCE_NAME, DEFAULT, REQUIRED, ENUM)
                .note(Feature.ROUNDING, ROUNDING)
                .note(Feature.PATH, PATH)
                .note(Feature.TRIM, TRIM);
        if (fields.get(MULTIPLE)) {
            uses.note(Feature.MULTIPLE, MULTIPLE);
        }
        if (fields.get(OPTIONAL)) {
            uses.note(Feature.OPTIONAL, OPTIONAL);
            checkOptional(fields, type, place);
        }
        FixedPosition layout = FixedPosition.read(fields, uses);
        return new DeclaredColumn(name.value(), name.span(), fields.isBroken(MULTIPLE) ? Type.ERROR : type,
                fields.get(MULTIPLE),
                fields.find(SOURCE_NAME).orElse(null),
                fields.get(PATH).orElse(null),
                onlyFor(fields, FORMAT, type, place, Kind.DATE, Kind.DATE_TIME),
                onlyFor(fields, PRECISION, type, place, Kind.DECIMAL),
                onlyFor(fields, SCALE, type, place, Kind.DECIMAL),
                fields.get(ROUNDING),
                fields.get(TRIM).orElse(null),
                fields.isBroken(FORMAT) ? null : fields.find(DEFAULT).orElse(null),
                fields.get(REQUIRED),
                fields.get(OPTIONAL),
                fields.get(ENUM).filter(items -> items.complete() && !fields.isBroken(FORMAT))
                        .map(Items::spanned).orElse(null),
                layout, uses.list());
    }

    private static void check(Fields fields, Spanned<String> name, String place) {
        if (name.value().isEmpty()) {
            fields.diagnostics().error(Code.INVALID_NAME, name.span(), "a column's `name` is empty");
        }
        if (!fields.get(COERCE)) {
            fields.diagnostics()
                    .error(Code.NOT_SUPPORTED, fields.keySpan(COERCE), "`coerce: false`" + place + " is not supported")
                    .help("to keep the text as it is, declare the column as `string`");
        }
        if (fields.has(ROUNDING) && !fields.has(SCALE)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(ROUNDING), "`rounding`" + place + " needs a `scale`")
                    .help("say how many places to keep, as in `scale: 2`");
        }
        int scale = fields.get(SCALE).orElse(0);
        fields.find(PRECISION).filter(precision -> precision.value() < scale)
                .ifPresent(precision -> fields.diagnostics()
                        .error(Code.CONFLICT, precision.span(), "`precision`" + place + " is " + precision.value()
                                + ", less than its `scale` of " + scale)
                        .help("`precision` counts the digits on both sides of the point"));
    }

    private static void checkOptional(Fields fields, Type type, String place) {
        if (fields.has(DEFAULT) || type.kind() == Kind.ERROR) {
            return;
        }
        if (fields.get(REQUIRED)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(OPTIONAL), "`optional`" + place + " cannot go with "
                            + "`required`, which would fail every record of a file that lacks the column")
                    .help("give the column a `default`, or remove one of the two");
        } else if (!type.nullable()) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(OPTIONAL), "`optional`" + place + " leaves it with no value "
                            + "in a file that lacks it")
                    .help("give the column a `default`, or declare it as `nullable(" + type + ")`");
        }
    }

    private static <T> @Nullable T onlyFor(Fields fields, OptionalKey<T> key, Type type, String place, Kind... kinds) {
        List<Kind> suited = List.of(kinds);
        if (fields.find(key).isEmpty() || type.kind() == Kind.ERROR) {
            return null;
        }
        if (suited.contains(type.kind())) {
            return fields.get(key).orElse(null);
        }
        fields.diagnostics()
                .error(Code.CONFLICT, fields.keySpan(key), "`" + key.name() + "`" + place
                        + " does not suit its `type`, `" + type + "`")
                .help("remove it, or declare the column as `" + suited.getFirst() + "`");
        return null;
    }
}
