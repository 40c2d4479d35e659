package dev.clinker.cxl.check;

import dev.clinker.cxl.builtin.Builtins;
import dev.clinker.cxl.builtin.ForeignNames;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code name(…)} and {@code $window.name(…)}. Collects the calls whose results the node must work out. */
final class FunctionChecker {
    private static final Map<String, AggregateFunction> AGGREGATES = byName(AggregateFunction.values());
    private static final Map<String, WindowFunction> WINDOWS = byName(WindowFunction.values());

    private final Context context;
    private final ExpressionChecker checker;
    private final List<AggregateCall> aggregateCalls = new ArrayList<>();
    private final List<BitSet> aggregateColumns = new ArrayList<>();
    private final List<Term> aggregateArguments = new ArrayList<>();
    private final List<CheckedScript.WindowSite> windowCalls = new ArrayList<>();

    FunctionChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    List<AggregateCall> aggregateCalls() {
        return aggregateCalls;
    }

    /** By call, the input positions that its arguments read. */
    List<BitSet> aggregateColumns() {
        return aggregateColumns;
    }

    List<Term> aggregateArguments() {
        return aggregateArguments;
    }

    List<CheckedScript.WindowSite> windowCalls() {
        return windowCalls;
    }

    /** Whether the term is the result of a {@code $window.sum} or {@code $window.cumulative_sum}. */
    boolean isWindowTotal(Term term) {
        if (!(term instanceof Term.CallResult result) || windowCalls.isEmpty()) {
            return false;
        }
        WindowFunction function = windowCalls.get(result.call()).call().function();
        return function == WindowFunction.SUM || function == WindowFunction.CUMULATIVE_SUM;
    }

    static boolean picksRecord(Expr.Call call) {
        WindowFunction function = WINDOWS.get(call.name().value());
        return call.window() && function != null && function.picksRecord();
    }

    Term call(Expr.Call call) {
        String name = call.name().value();
        if (call.window()) {
            WindowFunction function = WINDOWS.get(name);
            return function == null ? unknown(call) : window(function, call, null, call.span());
        }
        ModuleFile own = context.imports.own();
        AggregateFunction function = AGGREGATES.get(name);
        if (own != null && (function == null || own.member(name) != null)) {
            return call.star() ? misplacedStar(call) : callMember(own, call.name(), call.arguments(), call.span());
        }
        return function == null ? unknown(call) : aggregate(function, call);
    }

    /** A call for which {@link #picksRecord} holds, with the input column that is named after it. */
    Term pick(Expr.Call call, int column, Span span) {
        return window(Objects.requireNonNull(WINDOWS.get(call.name().value())), call, column, span);
    }

    Term callMember(ModuleFile module, Spanned<String> name, List<Expr> arguments, Span span) {
        List<Term> terms = new ArrayList<>();
        for (Expr argument : arguments) {
            terms.add(checker.check(argument));
        }
        ModuleMember member = module.member(name.value());
        return member == null
                ? module.unknownMember(name.value(), name.span(), context)
                : member.use(terms, span, checker);
    }

    private Term aggregate(AggregateFunction function, Expr.Call call) {
        if (context.place() != Place.GROUP) {
            return misplaced(call, "the aggregate function `" + function + "`", whereAggregatesGo(function));
        }
        ValueDependencies uses = new ValueDependencies();
        List<Term> arguments = arguments(call, function.signature(), uses);
        if (arguments == null) {
            return Term.Constant.ERROR;
        }
        BigDecimal fraction = switch (function) {
            case MEDIAN -> new BigDecimal("0.5");
            case PERCENTILE -> fraction(arguments.removeLast(), call.arguments().getLast().span());
            default -> null;
        };
        Type type = new ResultTypes(context, call, arguments).of(function);
        aggregateCalls.add(new AggregateCall(function, arguments.stream().map(Term::type).toList(),
                aggregateArguments.size(), fraction, type, call.span()));
        aggregateArguments.addAll(arguments);
        aggregateColumns.add(uses.columns);
        context.storage.copies.call(aggregateCalls.size() - 1, function, arguments);
        return result(aggregateCalls.size() - 1, uses, type, call.span());
    }

    private BigDecimal fraction(Term written, Span span) {
        Value value = context.literals.exact(written) instanceof Term.Constant constant ? constant.value() : Value.NULL;
        BigDecimal fraction = value.kind().isNumber() ? new BigDecimal(ValueText.of(value)) : null;
        if (fraction == null || fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
            context.error(Code.WRONG_ARGUMENTS, span, "the `p` of `percentile` must be a constant from 0 to 1",
                    "for the 90th percentile, write `percentile(e, 0.9)`");
            return BigDecimal.ZERO;
        }
        return fraction;
    }

    private Term window(WindowFunction function, Expr.Call call, @Nullable Integer column, Span span) {
        if (context.place() != Place.WINDOW) {
            return misplaced(call, "`$window." + function + "`", context.place() == Place.ARGUMENT
                    ? "emit its result, and use that in a node after this one"
                    : "window functions belong in the program of a transform that has an `analytic_window`");
        }
        ValueDependencies uses = new ValueDependencies();
        List<Term> arguments = arguments(call, function.signature(), uses);
        if (arguments == null) {
            return Term.Constant.ERROR;
        }
        if (function.picksRecord() && column == null) {
            return context.error(Code.WRONG_ARGUMENTS, span, "`$window." + function + "` picks a record, not a value",
                    "name one of its columns, as in `" + function.example() + "`");
        }
        Term distance = Term.Constant.of(new IntValue(1));
        if (column != null) {
            distance = arguments.isEmpty() ? distance : distance(call, arguments.removeFirst());
            arguments.add(context.readColumn(column, span));
        }
        Type type = new ResultTypes(context, call, arguments).of(function);
        Term value = arguments.isEmpty() ? Term.Constant.of(Value.NULL) : arguments.getFirst();
        WindowCall described = new WindowCall(function, type, span);
        windowCalls.add(new CheckedScript.WindowSite(described, value, distance, uses.definitions));
        context.storage.copies.call(windowCalls.size() - 1, function, value);
        return result(windowCalls.size() - 1, uses, type, span);
    }

    private Term distance(Expr.Call call, Term argument) {
        Span span = call.arguments().getFirst().span();
        Term number = checker.typing().require(argument, Kind.NUMERIC, "the distance of a record", span);
        return new Term.Distance(number, new Type(Kind.INT, number.type().nullable()), span);
    }

    /** The arguments as they are computed for one record, adding to {@code uses}; null if any is wrong. */
    private @Nullable List<Term> arguments(Expr.Call call, Signature signature, ValueDependencies uses) {
        List<Term> terms = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            TracedTerm traced = context.trace(Place.ARGUMENT, () -> checker.check(argument));
            uses.add(traced.uses());
            terms.add(fromRecordAlone(traced, argument.span()));
        }
        if (call.star() && !call.name().value().equals("count")) {
            misplacedStar(call);
            return null;
        }
        if (!signature.takes(terms.size())) {
            context.error(Code.WRONG_ARGUMENTS, call.span(), signature.mismatch(call.name().value(), terms.size()),
                    "write `" + signature.text() + "`");
            return null;
        }
        return Assignability.anyWrong(terms) ? null : terms;
    }

    /** An argument is computed before the program runs, so it can see nothing that only a run has. */
    private Term fromRecordAlone(TracedTerm argument, Span span) {
        String variable = argument.uses().changingVariable;
        if (variable == null && argument.uses().elements.isEmpty()) {
            return argument.term();
        }
        String what = variable == null ? "the element of a loop around the call" : "`" + variable + "`";
        return context.error(Code.MISPLACED_CALL, span,
                "this argument is computed from each input record alone, and cannot depend on " + what,
                "emit the value as a column in a transform before this node");
    }

    private Term result(int call, ValueDependencies arguments, Type type, Span span) {
        context.uses().columns.or(arguments.columns);
        arguments.stale.forEach(context.uses().stale::putIfAbsent);
        context.uses().fromVars |= arguments.fromVars;
        context.uses().afterCalls = true;
        return new Term.CallResult(call, type, span);
    }

    private String whereAggregatesGo(AggregateFunction function) {
        String asMethod = Builtins.hasMethod(function.toString()) ? "; the method is `value." + function + "(…)`" : "";
        if (context.block != null && context.place() == Place.RECORD) {
            return "it belongs in `header`, `summary` or a level around the record" + asMethod;
        }
        return switch (context.place()) {
            case ARGUMENT -> "calls do not nest: aggregate again in a second node";
            case BEFORE_GROUPING -> "this runs for each record, before grouping: `emit` the result, and test it in a "
                    + "transform after this node";
            case WINDOW -> WINDOWS.containsKey(function.toString())
                    ? "over the partition, write `$window." + function + "(…)`"
                    : "it belongs in an `aggregate` node";
            case RECORD, GROUP, HEADER, MODULE ->
                "it belongs in an `emit` of an `aggregate` node, a check, a cull's condition "
                        + "or an envelope's footer" + asMethod;
        };
    }

    private Term misplaced(Expr.Call call, String what, String help) {
        checkArgumentsAlone(call);
        String where = switch (context.place()) {
            case ARGUMENT -> "inside another aggregate or window call";
            case BEFORE_GROUPING -> call.window() ? "in an aggregate" : "in a `let`, `filter` or `trace`";
            case RECORD -> call.window() ? "without an `analytic_window`" : "where there are no groups";
            case WINDOW, GROUP, HEADER, MODULE -> "here";
        };
        return context.error(Code.MISPLACED_CALL, call.span(), what + " cannot be used " + where, help);
    }

    private Term misplacedStar(Expr.Call call) {
        return context.error(Code.WRONG_ARGUMENTS, call.span(), "`" + call.name().value() + "` does not take `*`",
                "only `count(*)` does");
    }

    private Term unknown(Expr.Call call) {
        checkArgumentsAlone(call);
        String name = call.name().value();
        if (call.window()) {
            return context.error(Code.UNKNOWN_METHOD, call.name().span(), "`$window` has no function `" + name + "`",
                    context.suggest(name, () -> WINDOWS.keySet().stream(), null));
        }
        return context.error(Code.UNKNOWN_METHOD, call.name().span(), "no function is named `" + name + "`",
                helpForUnknown(name));
    }

    private @Nullable String helpForUnknown(String name) {
        String aggregate = ForeignNames.aggregate(name);
        if (AGGREGATES.containsKey(aggregate)) {
            return "did you mean `" + aggregate + "`?";
        }
        return ForeignNames.method(name).map(method -> "`" + method + "` is a method: write `value." + method + "(…)`")
                .or(() -> ForeignNames.construct(name))
                .orElseGet(() -> context.suggest(name, () -> AGGREGATES.keySet().stream(), null));
    }

    /** Finds the mistakes in the arguments of a call that is itself refused. */
    private void checkArgumentsAlone(Expr.Call call) {
        Place place = context.place() == Place.GROUP ? Place.ARGUMENT : context.place();
        for (Expr argument : call.arguments()) {
            context.trace(place, () -> checker.check(argument));
        }
    }

    private static <F> Map<String, F> byName(F[] functions) {
        Map<String, F> named = new LinkedHashMap<>();
        for (F function : functions) {
            named.put(function.toString(), function);
        }
        return named;
    }

    /** What one aggregate or window call gives. An argument that needs a check as it runs is replaced in its list. */
    private static final class ResultTypes {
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
            Term fitted = new Assignability(context).require(arguments.get(index), wanted,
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
                    + "` needs values that have an order, but this is " + Assignability.withArticle(type.kind()), null)
                    .type();
        }

        private Type weighted(Type value, Type weight) {
            Set<Kind> kinds = EnumSet.of(value.kind(), weight.kind());
            if (!Values.canEqual(value.kind(), weight.kind())) {
                return context.error(Code.TYPE_MISMATCH, call.span(),
                        "`weighted_avg` cannot multiply " + value.kind() + " by " + weight.kind(),
                        Assignability.DECIMAL_MEETS_FLOAT).type();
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
}
