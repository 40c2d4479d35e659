package dev.clinker.cxl.vector;

import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.Action;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.eval.ContextReads;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.cxl.vector.VectorRoutine.Statement;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** Compiles one checked text for batches, once its closures have been made. */
public final class VectorCompiler {
    private final Generator closures;
    private final int offset;
    private boolean hasLoops = true;

    private VectorCompiler(Generator closures, int offset) {
        this.closures = closures;
        this.offset = offset;
    }

    /** @param offset as for {@link Generator#expression} */
    public static VectorRoutine expression(Term term, int offset, Generator closures) {
        VectorCompiler compiler = new VectorCompiler(closures, offset);
        return compiler.routine(List.of(), compiler.compileAll(List.of(term)));
    }

    /** Gives the values of the terms, for the rows that the statements keep. */
    public static VectorRoutine terms(List<? extends Action> before, List<Term> terms, Generator closures) {
        VectorCompiler compiler = new VectorCompiler(closures, 0);
        return compiler.routine(before, compiler.compileAll(terms));
    }

    /** Gives the value and then the distance of each {@code $window} call. */
    public static VectorRoutine windowArguments(CheckedScript.Statements checked, Generator closures) {
        BitSet needed = new BitSet();
        checked.windowCalls().forEach(site -> needed.or(site.needs()));
        return terms(checked.definitions().stream().filter(definition -> needed.get(definition.slot())).toList(),
                checked.windowCalls().stream().flatMap(site -> Stream.of(site.value(), site.distance())).toList(),
                closures);
    }

    /**
     * Gives the columns of the output.
     *
     * @param inherited from the position of an inherited column to where the input has it
     */
    public static VectorRoutine program(List<Action> actions, CheckedScript.Output output, IntUnaryOperator inherited,
            Generator closures) {
        Kernel[] columns = new Kernel[output.inherited() + output.initial().size()];
        Arrays.setAll(columns, position -> position < output.inherited()
                ? column(inherited.applyAsInt(position))
                : constant(output.initial().get(position - output.inherited())));
        for (Action action : actions) {
            if (action instanceof Action.Emit emit) {
                columns[emit.position()] = (frame, rows) -> frame.slot(emit.slot());
            }
        }
        return new VectorCompiler(closures, 0).routine(actions, columns);
    }

    private VectorRoutine routine(List<? extends Action> actions, Kernel[] values) {
        Statement[] statements = actions.stream().map(this::compile).toArray(Statement[]::new);
        return new VectorRoutine(statements, values, hasLoops);
    }

    private Statement compile(Action action) {
        return switch (action) {
            case Action.Define define -> define(define.slot(), compile(define.value()));
            case Action.Emit emit -> define(emit.slot(), compile(emit.value()));
            case Action.Filter filter -> filter(compile(filter.condition()));
            case Action.Distinct distinct -> distinct(distinct.statement(), distinct.withCarried()
                    ? ArrayUtils.add(compileAll(distinct.key()), CallKernels::carriedKey)
                    : compileAll(distinct.key()));
            case Action.WritePipeline write -> filter(byRows());
            case Action.Trace trace -> filter(byRows());
            case Action.Each each -> filter(byRows());
        };
    }

    private Kernel compile(Term term) {
        Value folded = closures.constantOf(term);
        if (folded != null) {
            return constant(folded);
        }
        return switch (term) {
            case Term.Constant constant -> constant(constant.value());
            case Term.Input input -> column(input.position() - offset);
            case Term.Slot slot -> (frame, rows) -> frame.slot(slot.index());
            case Term.CallResult result -> (frame, rows) -> frame.results.apply(result.call());
            case Term.Source source -> CallKernels.ofOrigin(source.type(), ContextReads.source(source.fact()));
            case Term.DocumentField field -> CallKernels.ofOrigin(field.type(),
                    ContextReads.documentField(field.section(), field.field()));
            case Term.Method method ->
                CallKernels.method(method.call(), compile(method.receiver()), compileAll(method.arguments()));
            case Term.Fit fit -> CallKernels.fit(fit, compile(fit.operand()));
            case Term.Choice choice -> LogicKernels.choice(choice.type().kind(), tests(choice.branches()),
                    results(choice.branches()), compile(choice.otherwise()));
            case Term.Match match -> LogicKernels.match(match.type().kind(), compile(match.subject()),
                    tests(match.branches()), results(match.branches()), compile(match.otherwise()));
            case Term.And and -> LogicKernels.connective(compileAll(and.operands()), false);
            case Term.Or or -> LogicKernels.connective(compileAll(or.operands()), true);
            case Term.Not not -> LogicKernels.not(compile(not.operand()));
            case Term.Coalesce coalesce -> LogicKernels.coalesce(coalesce.type().kind(),
                    compileAll(coalesce.operands()));
            case Term.Arithmetic chain -> ArithmeticKernels.chain(compile(chain.first()),
                    chain.steps().stream().map(Term.Step::operator).toList(),
                    compileAll(chain.steps().stream().map(Term.Step::operand).toList()));
            case Term.Negate negate -> ArithmeticKernels.negate(compile(negate.operand()));
            case Term.Comparison comparison ->
                ComparisonKernels.of(comparison.relation(), compile(comparison.left()), compile(comparison.right()));
            case Term.KeysMatch keys -> ComparisonKernels.keysMatch(compile(keys.left()), compile(keys.right()));
            case Term.Distance distance -> byRows();
            case Term.PipelineVariable variable -> byRows();
            case Term.MethodWithClosure method -> byRows();
            case Term.Invocation call -> byRows();
            case Term.Index index -> byRows();
            case Term.ArrayOf array -> byRows();
            case Term.MapOf map -> byRows();
            case Term.Comprehension comprehension -> byRows();
        };
    }

    private Kernel[] compileAll(List<Term> terms) {
        Kernel[] kernels = new Kernel[terms.size()];
        for (int i = 0; i < kernels.length; i++) {
            kernels[i] = compile(terms.get(i));
        }
        return kernels;
    }

    private Kernel[] tests(List<Term.Branch> branches) {
        return compileAll(branches.stream().map(Term.Branch::test).toList());
    }

    private Kernel[] results(List<Term.Branch> branches) {
        return compileAll(branches.stream().map(Term.Branch::result).toList());
    }

    /** Leaves the whole text to the closures, so that what this gives is never run. */
    private Kernel byRows() {
        hasLoops = false;
        return constant(Value.NULL);
    }

    private static Kernel column(int position) {
        return (frame, rows) -> frame.batch.column(position);
    }

    private static Kernel constant(Value value) {
        return (frame, rows) -> frame.constant(value);
    }

    private static Statement define(int slot, Kernel value) {
        return (frame, rows) -> {
            frame.setSlot(slot, value.evaluate(frame, rows));
            return rows;
        };
    }

    private static Statement filter(Kernel condition) {
        return (frame, rows) -> rows.where(condition.evaluate(frame, rows));
    }

    private static Statement distinct(int statement, Kernel[] key) {
        return (frame, rows) -> {
            Vector[] values = Kernel.evaluateAll(key, frame, rows);
            return frame.environment.firstSeen(statement, values, frame.deferred.finishedOf(rows));
        };
    }
}
