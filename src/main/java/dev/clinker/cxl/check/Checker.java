package dev.clinker.cxl.check;

import dev.clinker.cxl.check.Context.BlockReads;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Parser;
import dev.clinker.cxl.syntax.Script;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.record.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses and checks the texts of one compile, each by the rules of the place where it stands. */
public final class Checker {
    /** What a stack of 1 MiB holds with room to spare, whatever the server's limit allows. */
    private static final int MAX_NESTING = 200;

    private final Parser parser;
    private final CompileBudget budget;
    private final ModuleLoader modules;

    public Checker(Map<String, ? extends SourceText> uploads, String rulesPath, int nestingLimit) {
        this.budget = new CompileBudget(Math.min(nestingLimit, MAX_NESTING));
        this.parser = new Parser(budget.nestingLimit());
        this.modules = new ModuleLoader(uploads, rulesPath, parser, budget);
    }

    public Set<String> moduleFiles() {
        return modules.files();
    }

    public CheckedScript.Statements transform(SourceText text, Scope scope, boolean windowed, Diagnostics diagnostics) {
        Script script = parser.program(text, diagnostics);
        Context context = new Context(scope, new Columns(scope.input()), windowed ? Place.WINDOW : Place.RECORD,
                modules.load(script.uses(), diagnostics), budget, diagnostics);
        List<Integer> everyPosition = IntStream.range(0, scope.input().size()).boxed().toList();
        OutputColumns output = new OutputColumns(context, scope.input().columns(), everyPosition);
        return statements(script, context, output, StatementChecker.Host.TRANSFORM, null);
    }

    public CheckedScript.Statements combine(SourceText text, Scope scope, JoinInputs join, boolean keepsDriver,
            Diagnostics diagnostics) {
        Script script = parser.program(text, diagnostics);
        Context context = new Context(scope, new Columns(join), Place.RECORD, modules.load(script.uses(), diagnostics),
                budget, diagnostics);
        OutputColumns output = new OutputColumns(context, List.of(), List.of());
        CheckedScript.Statements checked = statements(script, context, output, StatementChecker.Host.COMBINE,
                keepsDriver ? join : null);
        if (script.complete() && !keepsDriver && checked.output().emitted().isEmpty()) {
            diagnostics.error(Code.INVALID_VALUE, text.span(), "the `cxl` of `" + scope.node() + "` has no `emit`")
                    .help("a combine gives only the columns that it emits, unless it has `keep: driver`");
        }
        return checked;
    }

    public List<CheckedScript.Conjunct> where(SourceText text, Scope scope, JoinInputs join, Diagnostics diagnostics) {
        Columns columns = new Columns(join);
        Supplier<Context> contexts = () -> new Context(scope, columns, Place.RECORD, new Imports(), budget,
                diagnostics);
        return new JoinChecker(join, contexts).where(parser.expression(text, diagnostics));
    }

    public CheckedScript.Grouped aggregate(SourceText text, Scope scope, List<String> keys, Diagnostics diagnostics) {
        Script script = parser.program(text, diagnostics);
        Context context = new Context(scope, new Columns(scope.input()), Place.BEFORE_GROUPING,
                modules.load(script.uses(), diagnostics), budget, diagnostics);
        return new GroupChecker(context, keys, true).program(script);
    }

    /** @param conditions whether each must be a bool */
    public CheckedScript.Grouped overGroups(List<? extends SourceText> texts, Scope scope, List<String> keys,
            boolean conditions, Diagnostics diagnostics) {
        List<Expr> expressions = texts.stream().map(text -> parser.expression(text, diagnostics)).toList();
        return new GroupChecker(plain(scope, Place.GROUP, diagnostics), keys, false)
                .expressions(expressions, conditions ? Kind.BOOL : Kind.ANY);
    }

    public List<CheckedScript.Clause> rule(SourceText text, Scope scope, JoinInputs join, Diagnostics diagnostics) {
        Columns columns = new Columns(join);
        return parser.expression(text, diagnostics).conjuncts()
                .map(clause -> new GroupChecker(
                        new Context(scope, columns, Place.GROUP, new Imports(), budget, diagnostics),
                        List.of(), false).clause(clause, join))
                .toList();
    }

    /** @param role what needs the kind {@code wanted}, as the start of a sentence */
    public CheckedScript.Formula expression(SourceText text, Scope scope, Kind wanted, String role,
            Diagnostics diagnostics) {
        return formula(text, plain(scope, Place.RECORD, diagnostics), wanted, role);
    }

    public CheckedScript.Formula header(SourceText text, Scope scope, Diagnostics diagnostics) {
        return formula(text, plain(scope, Place.HEADER, diagnostics), Kind.ANY, "a header's field");
    }

    /** @param grouped whether the block may have several rows, and so aggregate calls */
    public CheckedScript.InBlock inBlock(SourceText text, Scope scope, boolean grouped, Set<BlockVariable> offered,
            Diagnostics diagnostics) {
        Context context = plain(scope, grouped ? Place.GROUP : Place.RECORD, diagnostics);
        BlockReads reads = new BlockReads(offered);
        context.block = reads;
        Expr expr = parser.expression(text, diagnostics);
        ExpressionChecker checker = new ExpressionChecker(context, 0);
        CheckedScript.Formula formula = new CheckedScript.Formula(checker.check(expr, Kind.ANY, "a value"),
                context.storage.layout(), context.storage.reads(context.columns), expr.span());
        return new CheckedScript.InBlock(formula, checker.functions().aggregateCalls(),
                checker.functions().aggregateArguments(), reads.plain, reads.variables, reads.readsRows);
    }

    private Context plain(Scope scope, Place place, Diagnostics diagnostics) {
        return new Context(scope, new Columns(scope.input()), place, new Imports(), budget, diagnostics);
    }

    private CheckedScript.Formula formula(SourceText text, Context context, Kind wanted, String role) {
        Expr expr = parser.expression(text, context.diagnostics);
        Term term = new ExpressionChecker(context, 0).check(expr, wanted, role);
        return new CheckedScript.Formula(term, context.storage.layout(), context.storage.reads(context.columns),
                expr.span());
    }

    /** @param keeping the inputs of a combine that keeps its driver's columns */
    private static CheckedScript.Statements statements(Script script, Context context, OutputColumns output,
            StatementChecker.Host host, @Nullable JoinInputs keeping) {
        ExpressionChecker checker = new ExpressionChecker(context, 0);
        StatementChecker statements = new StatementChecker(checker, output, host);
        List<Action> actions = new ArrayList<>(keeping == null ? List.of() : statements.keepDriver(keeping));
        actions.addAll(statements.program(script.statements()));
        return new CheckedScript.Statements(actions, output.build(script.complete()), checker.functions().windowCalls(),
                context.storage.definitions(), context.storage.layout(), context.storage.reads(context.columns),
                statements.derived());
    }
}
