package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Namespace;
import dev.clinker.cxl.syntax.Statement;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Checks the statements of one program. */
final class StatementChecker {
    private final Context context;
    private final ExpressionChecker checker;
    private final OutputColumns output;
    private final Host host;
    private final Map<ScopedVariable, Integer> recordPositions = new HashMap<>();
    private final BitSet neededByEmits = new BitSet();
    private final Set<String> derived = new HashSet<>();
    private int distinctStatements;

    /** The node that a program belongs to. Only a transform's may fan out or keep state. */
    enum Host {
        TRANSFORM("a transform"),
        AGGREGATE("an aggregate"),
        COMBINE("a combine");

        private final String phrase;

        Host(String phrase) {
            this.phrase = phrase;
        }
    }

    StatementChecker(ExpressionChecker checker, OutputColumns output, Host host) {
        this.context = checker.context();
        this.checker = checker;
        this.output = output;
        this.host = host;
        for (ScopedVariable variable : context.scope.variables()) {
            if (variable.lifetime() == ScopedVariable.Lifetime.RECORD && checker.variables().isOwn(variable)) {
                recordPositions.computeIfAbsent(variable, output::declare);
            }
        }
    }

    List<Action> program(List<Statement> statements) {
        return level(statements, false);
    }

    /** The slots that emits read, other than in the arguments of aggregate and window calls. */
    BitSet neededByEmits() {
        return neededByEmits;
    }

    /** The columns, those of scoped variables too, that may be computed from {@code $vars}. */
    Set<String> derived() {
        return derived;
    }

    /** Starts the output with the columns of a combine's driver, for an {@code emit} to replace as in a transform. */
    List<Action> keepDriver(JoinInputs join) {
        Schema driver = join.inputs().get(join.driver()).schema();
        int offset = join.offset(join.driver());
        List<Action> copies = new ArrayList<>();
        for (Column column : driver.visible()) {
            int from = offset + driver.indexOf(column.name());
            context.storage.readsColumn(from);
            copies.add(new Action.Emit(context.storage.newSlot(), output.keep(column, from), null,
                    new Term.Input(from, column.type())));
        }
        return copies;
    }

    /** Sets an output column from an expression that stands by itself, and has no name in the text. */
    Action emitUnnamed(String column, TracedTerm value) {
        Term.Slot slot = context.storage.define(value);
        context.names.setEmitted(column, new TracedTerm(slot, value.uses()));
        return new Action.Emit(slot.index(), output.emit(column), null, value.term());
    }

    private List<Action> level(List<Statement> statements, boolean inBlock) {
        int lastBlock = statements.size() - 1;
        while (lastBlock >= 0 && !(statements.get(lastBlock) instanceof Statement.Each)) {
            lastBlock--;
        }
        List<Action> actions = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            checkPlace(statement, inBlock, lastBlock >= 0 && i > lastBlock);
            actions.add(statement(statement));
        }
        if (lastBlock < 0) {
            output.recordLeaves();
        }
        return actions;
    }

    private void checkPlace(Statement statement, boolean inBlock, boolean afterLastBlock) {
        boolean drops = statement instanceof Statement.Filter || statement instanceof Statement.Distinct;
        boolean needsTransform = statement instanceof Statement.Distinct || statement instanceof Statement.Each
                || statement instanceof Statement.Write;
        boolean setsRecord = statement instanceof Statement.Emit
                || (statement instanceof Statement.Write write && write.variable().namespace() == Namespace.RECORD);
        if (needsTransform && host != Host.TRANSFORM) {
            context.error(Code.MISPLACED, statement.span(), describe(statement) + " is not allowed in " + host.phrase,
                    "put it in a transform before or after this node");
        } else if (drops && inBlock) {
            context.error(Code.MISPLACED, statement.span(), describe(statement) + " is not allowed inside `emit each`",
                    "narrow the array first, with `.filter(it => …)` or `.unique()`, or use a later transform");
        } else if (setsRecord && afterLastBlock && host == Host.TRANSFORM) {
            context.error(Code.MISPLACED, statement.span(),
                    describe(statement) + " comes after the last `emit each`, so no record could carry it",
                    "move it before the block, or into it");
        }
    }

    private static String describe(Statement statement) {
        return switch (statement) {
            case Statement.Let let -> "`let`";
            case Statement.Emit emit -> "`emit " + emit.column() + "`";
            case Statement.Write write -> "`emit " + write.variable() + "`";
            case Statement.Each each -> "`emit each`";
            case Statement.Filter filter -> "`filter`";
            case Statement.Distinct distinct -> "`distinct`";
            case Statement.Trace trace -> "`trace`";
        };
    }

    private Action statement(Statement statement) {
        return switch (statement) {
            case Statement.Let let -> let(let);
            case Statement.Emit emit -> emit(emit);
            case Statement.Write write -> write(write);
            case Statement.Each each -> each(each);
            case Statement.Filter filter ->
                new Action.Filter(fresh("`filter`", () -> checker.condition(filter.condition())));
            case Statement.Distinct distinct -> distinct(distinct);
            case Statement.Trace trace -> new Action.Trace(trace.level(), alone(() -> checker.guard(trace.guard())),
                    alone(() -> checker.check(trace.message())));
        };
    }

    private Action let(Statement.Let let) {
        TracedTerm value = context.trace(() -> checker.check(let.value()));
        Term.Slot slot = context.storage.define(value);
        context.literals.define(slot, value.term());
        checker.divisions().define(slot, value.term());
        context.names.setLocal(let.name(), new TracedTerm(slot, value.uses()));
        return new Action.Define(slot.index(), value.term());
    }

    private Action emit(Statement.Emit emit) {
        boolean overGroup = host == Host.AGGREGATE;
        TracedTerm value = context.trace(overGroup ? Place.GROUP : context.place(), () -> checker.check(emit.value()));
        value.uses().afterCalls |= overGroup;
        noteChange(emit, value);
        neededByEmits.or(value.uses().definitions);
        if (value.uses().fromVars) {
            derived.add(emit.column());
        }
        Term.Slot slot = context.storage.define(value);
        context.literals.define(slot, value.term());
        checker.divisions().define(slot, value.term());
        context.names.setEmitted(emit.column(), new TracedTerm(slot, value.uses()));
        return new Action.Emit(slot.index(), output.emit(emit.column()), emit.column(), value.term());
    }

    /** Refuses a second {@code emit} that reads the column, since it would silently undo the first. */
    private void noteChange(Statement.Emit emit, TracedTerm value) {
        int kept = output.inputOf(emit.column());
        int position = kept != Columns.NONE ? kept : context.columns.find(emit.column());
        Span stale = value.uses().stale.get(position);
        if (stale != null) {
            refuseStale("this second `emit`", position, stale);
        }
        // Whoever reads this column gets just what was emitted.
        value.uses().stale.clear();
        boolean same = value.term() instanceof Term.Input input && input.position() == position;
        if (position >= 0 && !same && !Assignability.isWrong(value.term())) {
            context.names.setChange(position, new SymbolTable.Change(emit.span(), kept != Columns.NONE));
        }
    }

    /** Checks what decides whether a record stays, which must not go by a value that has been replaced. */
    private Term fresh(String statement, Supplier<Term> check) {
        TracedTerm value = context.trace(check);
        value.uses().stale.forEach((position, span) -> refuseStale(statement, position, span));
        return value.term();
    }

    private void refuseStale(String statement, int position, Span read) {
        String help = host == Host.AGGREGATE
                ? "to use the emitted value, do so in a transform after this node; to use each record's own, name it "
                        + "with `let` before the `emit`"
                : "name the value that you mean with `let` before the first `emit`, and use that name in both places";
        context.diagnostics.error(Code.AMBIGUOUS, read, "%s reads `%s` as it came in, not as it was emitted"
                .formatted(statement, context.columns.at(position).name()))
                .help(help)
                .related("emitted here", Objects.requireNonNull(context.names.change(position)).emit());
    }

    private Action write(Statement.Write write) {
        ScopedVariable variable = host == Host.TRANSFORM
                ? checker.variables().writable(write.variable()).orElse(null)
                : null;
        Kind wanted = variable == null ? Kind.ERROR : variable.kind();
        TracedTerm value = context.trace(host == Host.AGGREGATE ? Place.GROUP : context.place(),
                () -> checker.check(write.value(), wanted, "a value for `" + write.variable() + "`"));
        if (variable != null && value.uses().fromVars) {
            derived.add(variable.column().name());
        }
        if (variable != null && variable.lifetime() == ScopedVariable.Lifetime.PIPELINE) {
            return new Action.WritePipeline(context.storage.cellOf(variable), value.term());
        }
        int slot = context.storage.define(value).index();
        if (variable == null) {
            return new Action.Define(slot, value.term());
        }
        context.names.setWritten(variable.name(), new TracedTerm(new Term.Slot(slot, variable.type()), value.uses()));
        return new Action.Emit(slot, Objects.requireNonNull(recordPositions.get(variable)), null, value.term());
    }

    private Action each(Statement.Each each) {
        TracedTerm source = context
                .trace(() -> checker.check(each.source(), Kind.ARRAY, "what `emit each` goes through"));
        source.uses().stale.clear();
        if (host != Host.TRANSFORM) {
            return refusedBlock(each);
        }
        ExpressionChecker.Looped<List<Action>> block = checker.loop(each.binding(), source.uses(),
                () -> level(each.body(), true));
        return new Action.Each(source.term(), each.outer(), block.loop(), block.body(), each.span());
    }

    /** Its statements may have mistakes of their own, and columns that nodes downstream read. */
    private Action refusedBlock(Statement.Each each) {
        context.names.inBlock(() -> {
            context.names.setLocal(each.binding(), new TracedTerm(Term.Constant.ERROR, new ValueDependencies()));
            return level(each.body(), false);
        });
        return new Action.Filter(Term.Constant.ERROR);
    }

    private Action distinct(Statement.Distinct distinct) {
        boolean afterOwnVariable = context.storage.pipelineVariables().anyMatch(checker.variables()::isOwn);
        return new Action.Distinct(distinctStatements++, key(distinct), distinct.key() == null, afterOwnVariable);
    }

    private List<Term> key(Statement.Distinct distinct) {
        Expr.Name name = distinct.key();
        if (name != null) {
            return List.of(fresh("`distinct by`", () -> checker.check(name)));
        }
        Schema input = context.scope.input();
        return host != Host.TRANSFORM
                ? List.of()
                : input.names().stream().map(column -> context.readColumn(input.indexOf(column), distinct.span()))
                        .toList();
    }

    private Term alone(Supplier<Term> check) {
        return context.trace(check).term();
    }
}
