package dev.clinker.format.convert;

import dev.clinker.diagnostic.Code;
import dev.clinker.format.text.Characters;
import dev.clinker.format.text.Spaces;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.Objects;

/** The options that say how a source spells its values, as a key group for a format's options to include. */
public final class SpellingKeys {
    public static final Keys KEYS = new Keys("a source's spellings");
    private static final OptionalKey<String> DECIMAL_SEPARATOR = KEYS.optional("decimal_separator",
            Shapes.oneOf(".", ","), "The mark before a number's fraction; by default, each file settles it.");
    private static final OptionalKey<String> THOUSANDS_SEPARATOR = KEYS.optional("thousands_separator",
            Characters.one("thousands_separator"), "The mark that groups a number's digits. A space means any space.");
    private static final Key<Items<String>> NULL_VALUES = KEYS.withDefault("null_values",
            Shapes.listOf(Shapes.TEXT.map(Spaces::trim)), Items.none(), "Texts that mean null in nullable columns.");
    private static final OptionalKey<Boolean> TRIM = KEYS.optional("trim", Shapes.BOOL,
            "Whether space around `string`, `any` and undeclared text is dropped.");

    private SpellingKeys() {}

    /** Reads the {@link #KEYS}. Empty text is text, and there are no extra spellings, until a format says otherwise. */
    public static Spellings read(Fields fields, boolean trimsByDefault) {
        String decimal = fields.get(DECIMAL_SEPARATOR).orElse(null);
        String thousands = fields.get(THOUSANDS_SEPARATOR).orElse(null);
        if (thousands != null) {
            check(fields, Objects.requireNonNullElse(decimal, "."), thousands);
        }
        Separators separators = decimal == null && thousands == null
                ? Separators.Found.NOTHING
                : new Separators.Given(decimal, thousands);
        return new Spellings(separators, fields.get(NULL_VALUES).values(),
                fields.get(TRIM).orElse(trimsByDefault), Spellings.Empty.IS_TEXT, null);
    }

    private static void check(Fields fields, String decimal, String thousands) {
        if (thousands.equals(decimal) && !fields.isBroken(DECIMAL_SEPARATOR)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(THOUSANDS_SEPARATOR), "`thousands_separator` and "
                            + "`decimal_separator` are both `" + decimal + "`")
                    .help("for numbers like `1.234,5`, write `thousands_separator: \".\"` and "
                            + "`decimal_separator: \",\"`");
        } else if ("0123456789+-eE".contains(thousands)) {
            fields.diagnostics().error(Code.INVALID_VALUE, fields.keySpan(THOUSANDS_SEPARATOR),
                    "`thousands_separator` is `" + thousands + "`, which already has a meaning in a number");
        }
    }
}
