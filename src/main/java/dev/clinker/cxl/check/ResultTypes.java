package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.record.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What one aggregate or window call gives. An argument that needs a check as it runs is replaced in its list. */
final class ResultTypes {
    private final Context context;
    private final Expr.Call call;
    private final List<Term> arguments;

    ResultTypes(Context context, Expr.Call call, List<Term> arguments) {
        this.context = context;
        this.call = call;
        this.arguments = arguments;
    }

    /** Nullable wherever it is so for no values, since a group with no keys may have no records. */
    Type of(AggregateFunction function) {
        return switch (function) {
            case COUNT, COUNT_DISTINCT -> Type.INT;
            case SUM -> require(0, Kind.NUMERIC).orNull();
            case AVG, MEDIAN, PERCENTILE -> fractional(require(0, Kind.NUMERIC)).orNull();
            case MIN, MAX -> ordered(0).orNull();
            case FIRST, LAST -> arguments.getFirst().type().orNull();
            case MIN_BY, MAX_BY -> {
                ordered(1);
                yield arguments.getFirst().type().orNull();
            }
            case JOIN -> {
                require(0, Kind.STRING);
                require(1, Kind.STRING);
                yield Type.STRING.orNull();
            }
            case COLLECT -> Type.ARRAY;
            case WEIGHTED_AVG -> weighted(require(0, Kind.NUMERIC), require(1, Kind.NUMERIC)).orNull();
        };
    }

    Type of(WindowFunction function) {
        return switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, COUNT -> Type.INT;
            case SUM, CUMULATIVE_SUM -> require(0, Kind.NUMERIC);
            case AVG -> fractional(require(0, Kind.NUMERIC));
            case MIN, MAX -> ordered(0);
            case FIRST_VALUE, LAST_VALUE, FIRST, LAST -> arguments.getFirst().type();
            case LAG, LEAD -> arguments.getFirst().type().orNull();
            case ANY, EXISTS, EVERY, NOT_EXISTS -> new Type(Kind.BOOL, require(0, Kind.BOOL).nullable());
            case COLLECT, DISTINCT -> Type.ARRAY;
        };
    }

    private Type require(int index, Kind wanted) {
        Term fitted = new Typing(context).require(arguments.get(index), wanted,
                "an argument of `" + call.name().value() + "`", call.arguments().get(index).span());
        arguments.set(index, fitted);
        return fitted.type();
    }

    private Type ordered(int index) {
        Type type = arguments.get(index).type();
        if (Values.canOrder(type.kind(), type.kind())) {
            return type;
        }
        return context.error(Code.TYPE_MISMATCH, call.arguments().get(index).span(), "`" + call.name().value()
                + "` needs values that have an order, but this is " + Typing.withArticle(type.kind()), null).type();
    }

    private Type weighted(Type value, Type weight) {
        Set<Kind> kinds = EnumSet.of(value.kind(), weight.kind());
        if (!Values.canEqual(value.kind(), weight.kind())) {
            return context.error(Code.TYPE_MISMATCH, call.span(),
                    "`weighted_avg` cannot multiply " + value.kind() + " by " + weight.kind(),
                    Typing.DECIMAL_MEETS_FLOAT).type();
        }
        if (kinds.contains(Kind.ERROR)) {
            return Type.ERROR;
        }
        if (kinds.contains(Kind.DECIMAL)) {
            return Type.DECIMAL;
        }
        return kinds.contains(Kind.NUMERIC) && !kinds.contains(Kind.FLOAT) ? Type.NUMERIC : Type.FLOAT;
    }

    private static Type fractional(Type number) {
        return number.kind() == Kind.INT ? new Type(Kind.FLOAT, number.nullable()) : number;
    }
}
