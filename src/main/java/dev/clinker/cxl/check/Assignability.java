package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one rule for misfits: what can never work is refused now, and what may work is checked as it runs. */
final class Assignability {
    static final String DECIMAL_MEETS_FLOAT = "convert one side with `.to_decimal()` or `.to_float()`";

    private final Context context;

    Assignability(Context context) {
        this.context = context;
    }

    static boolean isWrong(Term term) {
        return term.type().kind() == Kind.ERROR;
    }

    static boolean anyWrong(List<Term> terms) {
        return terms.stream().anyMatch(Assignability::isWrong);
    }

    static boolean anyNullable(List<Term> terms) {
        return terms.stream().anyMatch(term -> term.type().nullable());
    }

    /** Whether a value of the static kind {@code found} can be null or a {@code wanted}. */
    static boolean mayBe(Kind found, Kind wanted) {
        boolean open = found == Kind.ANY || found == Kind.NULL || found == Kind.ERROR;
        boolean someNumber = found == Kind.NUMERIC || wanted == Kind.NUMERIC;
        return open || found == wanted || (someNumber && found.isNumber() && wanted.isNumber());
    }

    static String withArticle(Kind kind) {
        return switch (kind) {
            case INT, ARRAY -> "an " + kind;
            case BOOL, FLOAT, DECIMAL, STRING, DATE, DATE_TIME, MAP -> "a " + kind;
            case NUMERIC -> "a number";
            case NULL -> "null";
            case ANY, ERROR -> "any value";
        };
    }

    /**
     * The term as one that gives only null or values of the kind {@code wanted}. An int is converted to a float or a
     * decimal.
     *
     * @param role what needs that kind, as the start of a sentence
     */
    Term require(Term term, Kind wanted, String role, Span span) {
        Kind found = term.type().kind();
        boolean certain = found == wanted || found == Kind.NULL || found == Kind.ERROR || wanted == Kind.ANY
                || wanted == Kind.ERROR || (wanted == Kind.NUMERIC && found.isNumber());
        if (certain) {
            return term;
        }
        String needs = role + " must be " + withArticle(wanted);
        boolean widens = found == Kind.INT && (wanted == Kind.FLOAT || wanted == Kind.DECIMAL);
        if (widens || mayBe(found, wanted)) {
            return new Term.Fit(term, needs, new Type(wanted, term.type().nullable()), span);
        }
        return context.error(Code.TYPE_MISMATCH, span, needs + ", but this is " + withArticle(found),
                conversionHelp(found, wanted));
    }

    private static @Nullable String conversionHelp(Kind found, Kind wanted) {
        boolean fromText = found == Kind.STRING;
        return switch (wanted) {
            case BOOL -> "compare it with something, or test it with `.is_null()` or `.is_empty()`";
            case STRING -> "convert it with `.to_string()`";
            case INT, FLOAT, DECIMAL -> fromText || found.isNumber() ? "convert it with `.to_" + wanted + "()`" : null;
            case NUMERIC -> fromText ? "convert it with `.to_int()`, `.to_decimal()` or `.to_float()`" : null;
            case DATE -> fromText || found == Kind.DATE_TIME ? "convert it with `.to_date()`" : null;
            case DATE_TIME -> fromText || found == Kind.DATE ? "convert it with `.to_datetime()`" : null;
            case ARRAY -> fromText ? "cut it into an array with `.split(…)`" : null;
            case NULL, MAP, ANY, ERROR -> null;
        };
    }
}
