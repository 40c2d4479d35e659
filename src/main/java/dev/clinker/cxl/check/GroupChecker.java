package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Script;
import dev.clinker.diagnostic.Code;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks CXL over groups, and parts it into what runs for each record and what runs for each finished group. */
final class GroupChecker {
    private final Context context;
    private final ExpressionChecker checker;
    private final List<Integer> keyPositions;
    private final OutputColumns output;
    private final StatementChecker statements;

    /** @param keysAreColumns whether the output starts with the keys */
    GroupChecker(Context context, List<String> keys, boolean keysAreColumns) {
        this.context = context;
        this.checker = new ExpressionChecker(context, 0);
        this.keyPositions = keys.stream().map(context.columns::find).toList();
        if (!keyPositions.contains(Columns.NONE)) {
            BitSet positions = new BitSet();
            keyPositions.forEach(positions::set);
            context.groupBy(positions);
        }
        List<Column> inherited = keysAreColumns ? keys.stream().map(this::keyColumn).toList() : List.of();
        this.output = new OutputColumns(context, inherited, keyPositions);
        this.statements = new StatementChecker(checker, output, StatementChecker.Host.AGGREGATE);
    }

    CheckedScript.Grouped program(Script script) {
        List<Action> actions = statements.program(script.statements());
        BitSet neededByEmits = statements.neededByEmits();
        List<Action> forRecord = actions.stream().filter(action -> !(action instanceof Action.Emit)).toList();
        List<Action> forGroup = actions.stream()
                .filter(action -> action instanceof Action.Emit
                        || (action instanceof Action.Define let && neededByEmits.get(let.slot())))
                .toList();
        return result(forRecord, forGroup, script.complete());
    }

    /** The output has one column for each expression, named by its number. */
    CheckedScript.Grouped expressions(List<Expr> written, Kind wanted) {
        List<Action> forGroup = new ArrayList<>();
        for (Expr expr : written) {
            TracedTerm value = context.trace(Place.GROUP, () -> checker.check(expr, wanted, "a condition"));
            forGroup.add(statements.emitUnnamed(String.valueOf(forGroup.size()), value));
        }
        output.recordLeaves();
        return result(List.of(), forGroup, true);
    }

    /** A condition over totals of the inputs, which gives the two sides too if it is a comparison. */
    CheckedScript.Clause clause(Expr condition, JoinInputs join) {
        List<Action> forGroup = new ArrayList<>();
        Expr.Comparison comparison = condition instanceof Expr.Comparison written ? written : null;
        List<TracedTerm> sides = comparison == null
                ? List.of()
                : Stream.of(comparison.left(), comparison.right())
                        .map(side -> context.trace(Place.GROUP, () -> checker.check(side)))
                        .toList();
        List<Term> named = new ArrayList<>();
        for (Term side : context.literals.among(sides.stream().map(TracedTerm::term).toList())) {
            String column = String.valueOf(named.size());
            forGroup.add(statements.emitUnnamed(column, new TracedTerm(side, sides.get(named.size()).uses())));
            named.add(Objects.requireNonNull(context.names.emitted(column)).term());
        }
        TracedTerm holds = context.trace(Place.GROUP, () -> comparison == null
                ? checker.check(condition, Kind.BOOL, "a condition")
                : checker.operators().compare(comparison, named.getFirst(), named.getLast()));
        forGroup.add(statements.emitUnnamed(String.valueOf(named.size()), holds));
        output.recordLeaves();

        CheckedScript.Grouped grouped = result(List.of(), forGroup, true);
        List<Integer> inputs = IntStream.range(0, grouped.calls().size())
                .mapToObj(call -> inputOf(grouped.calls().get(call), checker.functions().aggregateColumns().get(call),
                        join))
                .toList();
        return new CheckedScript.Clause(grouped, inputs, comparison == null ? null : comparison.relation(),
                sides.stream().map(side -> side.uses().fromVars).toList());
    }

    private int inputOf(AggregateCall call, BitSet columns, JoinInputs join) {
        int[] read = columns.stream().map(join::inputAt).distinct().toArray();
        if (read.length > 1) {
            context.error(Code.MISPLACED_CALL, call.span(), "this call reads more than one input",
                    "total each input by itself, or join them with a `combine` first");
        } else if (read.length == 0 && join.inputs().size() > 1) {
            context.error(Code.MISPLACED_CALL, call.span(), "this call does not say which input it reads",
                    "give it a column, as in `count(%s.id)`".formatted(join.inputs().getFirst().qualifier()));
        }
        return read.length == 0 ? 0 : read[0];
    }

    private Column keyColumn(String key) {
        int position = context.columns.find(key);
        if (position == Columns.NONE) {
            return Column.of(key, Type.ERROR);
        }
        context.storage.readsColumn(position);
        return context.columns.at(position);
    }

    private CheckedScript.Grouped result(List<Action> forRecord, List<Action> forGroup, boolean complete) {
        FunctionChecker functions = checker.functions();
        return new CheckedScript.Grouped(forRecord, functions.aggregateArguments(),
                List.copyOf(functions.aggregateCalls()),
                keyPositions, forGroup, output.build(complete), context.storage.layout(),
                context.storage.reads(context.columns));
    }
}
