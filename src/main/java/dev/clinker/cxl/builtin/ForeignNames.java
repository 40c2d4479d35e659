package dev.clinker.cxl.builtin;

import java.util.Locale;
import java.util.Optional;

/** What CXL has in place of the functions that people know from SQL, Python and JavaScript. */
public final class ForeignNames {

    private ForeignNames() {}

    /** The method that a name stands for, whatever its letter case. */
    public static Optional<String> method(String name) {
        String plain = name.toLowerCase(Locale.ROOT);
        String method = switch (plain.replace("_", "")) {
            case "len", "size", "charlength" -> "length";
            case "toupper", "touppercase", "uppercase", "ucase" -> "upper";
            case "tolower", "tolowercase", "lowercase", "lcase" -> "lower";
            case "strip" -> "trim";
            case "lstrip", "ltrim" -> "trim_start";
            case "rstrip", "rtrim" -> "trim_end";
            case "substr", "slice", "mid" -> "substring";
            case "includes" -> "contains";
            case "lpad", "padstart", "rjust", "zfill" -> "pad_left";
            case "rpad", "padend", "ljust" -> "pad_right";
            case "str", "string", "tostr" -> "to_string";
            case "int", "parseint", "tointeger" -> "to_int";
            case "float", "parsefloat", "todouble" -> "to_float";
            case "decimal", "tonumber" -> "to_decimal";
            case "date", "strptime", "parsedate" -> "to_date";
            case "strftime", "dateformat", "tochar" -> "format_date";
            case "datediff" -> "diff_days";
            case "dateadd" -> "add_days";
            case "datetrunc" -> "start_of";
            case "ceiling" -> "ceil";
            case "least" -> "min";
            case "greatest" -> "max";
            default -> plain;
        };
        return Optional.of(method).filter(Builtins::hasMethod);
    }

    /** The aggregate function that a name stands for, or else that name in lower case. */
    public static String aggregate(String name) {
        String plain = name.toLowerCase(Locale.ROOT);
        return switch (plain.replace("_", "")) {
            case "mean", "average" -> "avg";
            case "nunique", "countdistinct", "distinctcount", "approxcountdistinct" -> "count_distinct";
            case "quantile", "quantilecont", "percentilecont" -> "percentile";
            case "argmin" -> "min_by";
            case "argmax" -> "max_by";
            case "stringagg", "listagg", "groupconcat" -> "join";
            default -> plain;
        };
    }

    /** A help for a name that stands for an operator or a construct. */
    public static Optional<String> construct(String name) {
        return Optional.ofNullable(switch (name.toLowerCase(Locale.ROOT)) {
            case "coalesce", "ifnull", "nvl", "fillna", "or_else" -> "write `value ?? fallback`";
            case "iif", "if" -> "write `if … then … else …`";
            case "today", "current_date", "getdate" -> "write `now`, or `now.to_date()` for the day";
            default -> null;
        });
    }
}
