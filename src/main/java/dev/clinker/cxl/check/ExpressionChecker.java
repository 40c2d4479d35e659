package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks the expressions of one text. It counts depth, and hands each construct to the checker that knows it. */
final class ExpressionChecker {
    private final Context context;
    private final Assignability typing;
    private final OperatorChecker operators;
    private final DivisionChecker divisions;
    private final BranchChecker branches;
    private final ContainerChecker containers;
    private final MethodChecker methods;
    private final FunctionChecker functions;
    private final VariableResolver variables;
    private final NameResolver names;
    private final int callerDepth;
    private int depth;
    private int height;
    private int nodes;
    private boolean reportedDepth;

    /** @param callerDepth how deep the call is, if the text is a function's body */
    ExpressionChecker(Context context, int callerDepth) {
        this.context = context;
        this.callerDepth = callerDepth;
        this.typing = new Assignability(context);
        this.operators = new OperatorChecker(context, this);
        this.divisions = new DivisionChecker(context, this);
        this.branches = new BranchChecker(context, this);
        this.containers = new ContainerChecker(context, this);
        this.methods = new MethodChecker(context, this);
        this.functions = new FunctionChecker(context, this);
        this.variables = new VariableResolver(context);
        this.names = new NameResolver(context, this);
    }

    Term check(Expr expr) {
        reportedDepth &= depth > 0;
        if (!descend(1, expr.span())) {
            return Term.Constant.ERROR;
        }
        depth++;
        nodes++;
        Term term = dispatch(expr);
        depth--;
        return term;
    }

    /** @param role what needs that kind, as the start of a sentence */
    Term check(Expr expr, Kind wanted, String role) {
        Term term = check(expr);
        return typing.require(wanted == Kind.DECIMAL ? context.literals.exact(term) : term, wanted, role, expr.span());
    }

    Term condition(Expr expr) {
        return check(expr, Kind.BOOL, "a condition");
    }

    /** A condition that may be absent, and then always holds. */
    Term guard(@Nullable Expr expr) {
        return expr == null ? Term.Constant.of(BoolValue.TRUE) : condition(expr);
    }

    /**
     * Checks a loop's body, in which {@code name} stands for the element at hand.
     *
     * @param source what the elements depend on
     */
    <T> Looped<T> loop(String name, ValueDependencies source, Supplier<T> body) {
        int slot = context.storage.newSlot();
        ValueDependencies element = new ValueDependencies();
        element.add(source);
        element.elements.set(slot);
        int nodesBefore = nodes;
        T checked = context.names.inBlock(() -> {
            context.names.setLocal(name, new TracedTerm(new Term.Slot(slot, Type.ANY), element));
            return body.get();
        });
        context.uses().elements.clear(slot);
        return new Looped<>(new Term.Loop(slot, 1 + nodes - nodesBefore), checked);
    }

    record Looped<T>(Term.Loop loop, T body) {}

    /** Whether the expression at hand may be {@code levels} deeper. If not, that has been reported. */
    boolean descend(int levels, Span span) {
        int limit = context.budget.nestingLimit();
        return depth + levels <= limit
                ? reach(levels, span)
                : tooDeep(span, "this expression is nested more than " + limit + " deep");
    }

    /** Checks what lies {@code levels} deeper than a child of the expression at hand would. */
    <T> T below(int levels, Supplier<T> check) {
        depth += levels;
        T checked = check.get();
        depth -= levels;
        return checked;
    }

    /** Whether the expression at hand may call a function that is {@code levels} deep. Likewise. */
    boolean reach(int levels, Span span) {
        int limit = context.budget.depthThroughCalls();
        if (depthThroughCalls() + levels > limit) {
            return tooDeep(span, "with the functions that it calls, this expression is more than " + limit + " deep");
        }
        height = Math.max(height, depth + levels);
        return true;
    }

    int depthThroughCalls() {
        return callerDepth + depth;
    }

    int height() {
        return height;
    }

    int nodes() {
        return nodes;
    }

    Context context() {
        return context;
    }

    Assignability typing() {
        return typing;
    }

    OperatorChecker operators() {
        return operators;
    }

    DivisionChecker divisions() {
        return divisions;
    }

    ContainerChecker containers() {
        return containers;
    }

    FunctionChecker functions() {
        return functions;
    }

    VariableResolver variables() {
        return variables;
    }

    private boolean tooDeep(Span span, String message) {
        if (!reportedDepth) {
            context.error(Code.TOO_LARGE, span, message, "name a part of it with `let`");
        }
        reportedDepth = true;
        return false;
    }

    private Term dispatch(Expr expr) {
        return switch (expr) {
            case Expr.Broken broken -> Term.Constant.ERROR;
            case Expr.Literal literal -> context.literals.literal(literal);
            case Expr.Group group -> check(group.inner());
            case Expr.Name name -> names.resolve(name);
            case Expr.Member member -> names.resolve(member);
            case Expr.Now now -> variables.now(now);
            case Expr.Variable variable -> variables.read(variable);
            case Expr.Call call -> functions.call(call);
            case Expr.MethodCall call -> methods.call(call);
            case Expr.Closure closure -> methods.misplaced(closure);
            case Expr.Index index -> containers.index(index);
            case Expr.ArrayLiteral array -> containers.array(array);
            case Expr.MapLiteral map -> containers.map(map);
            case Expr.Comprehension comprehension -> containers.comprehension(comprehension);
            case Expr.If choice -> branches.choice(choice);
            case Expr.Match match -> branches.match(match);
            case Expr.Coalesce coalesce -> branches.coalesce(coalesce);
            case Expr.Arithmetic chain -> operators.arithmetic(chain);
            case Expr.Negate negate -> operators.negate(negate);
            case Expr.Comparison comparison -> operators.comparison(comparison);
            case Expr.And and -> operators.and(and);
            case Expr.Or or -> operators.or(or);
            case Expr.Not not -> operators.not(not);
        };
    }
}
