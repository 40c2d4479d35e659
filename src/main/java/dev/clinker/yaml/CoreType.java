package dev.clinker.yaml;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a scalar is under YAML 1.2's core schema, where {@code no} and {@code on} are text. */
public enum CoreType {
    NULL("|~|null|Null|NULL"),
    BOOL("true|True|TRUE|false|False|FALSE"),
    INT("[-+]?[0-9]++|0o[0-7]++|0x[0-9a-fA-F]++"),
    FLOAT("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)"),
    STR("(?s).*+");

    private static final List<CoreType> IN_ORDER = List.of(values());

    private final Pattern spelling;

    CoreType(String spelling) {
        this.spelling = Pattern.compile(spelling);
    }

    /** The type of {@code text} when it has neither quotes nor a tag. */
    static CoreType ofPlain(String text) {
        for (CoreType type : IN_ORDER) {
            if (type.admits(text)) {
                return type;
            }
        }
        return STR;
    }

    /** The type that a tag such as {@code !!int} names. */
    static Optional<CoreType> ofTag(String tag) {
        return IN_ORDER.stream().filter(type -> tag.equals("!!" + type.name().toLowerCase(Locale.ROOT))).findFirst();
    }

    boolean admits(String text) {
        return spelling.matcher(text).matches();
    }
}
