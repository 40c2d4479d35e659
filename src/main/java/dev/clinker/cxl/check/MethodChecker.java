package dev.clinker.cxl.check;

import dev.clinker.cxl.builtin.Argument;
import dev.clinker.cxl.builtin.Builtins;
import dev.clinker.cxl.builtin.Call;
import dev.clinker.cxl.builtin.CallError;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code receiver.name(…)}: a builtin, which checks its own arguments, or a function of a module. */
final class MethodChecker {
    private final Context context;
    private final ExpressionChecker checker;

    MethodChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    Term call(Expr.MethodCall call) {
        ModuleFile module = moduleOf(call);
        if (module != null) {
            return checker.functions().callMember(module, call.name(), call.arguments(), call.span());
        }
        Term receiver = checker.check(call.receiver());
        List<Term> terms = new ArrayList<>();
        List<Argument> arguments = new ArrayList<>();
        Term.Loop loop = null;
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Closure closure) {
                ExpressionChecker.Looped<Term> looped = body(closure);
                loop = looped.loop();
                terms.add(looped.body());
                arguments.add(Argument.closure(looped.body().type()));
            } else {
                Term term = context.literals.beside(receiver, checker.check(argument));
                terms.add(call.name().value().equals("is_in") ? choices(receiver, argument, term) : term);
                arguments.add(describe(argument, terms.getLast()));
            }
        }
        Span span = call.name().span().through(call.span());
        long regexCost = Builtins.regexCost(call.name().value(), arguments);
        if (!context.diagnostics.patterns().spend(regexCost, span, context.diagnostics)) {
            return Term.Constant.ERROR;
        }
        Call bound = Builtins.bind(call.name().value(), receiver.type(), arguments,
                refusal -> context.error(refusal.code(), blame(refusal, call, span), refusal.message(), refusal.help()))
                .orElse(null);
        if (bound == null) {
            return Term.Constant.ERROR;
        }
        return loop == null
                ? new Term.Method(bound, receiver, terms, bound.type(), call.span())
                : new Term.MethodWithClosure(bound, receiver, loop, terms.getFirst(), bound.type(), call.span());
    }

    Term misplaced(Expr.Closure closure) {
        body(closure);
        return context.error(Code.WRONG_ARGUMENTS, closure.span(), "this function takes no closure",
                "only the array methods `filter`, `map`, `flat_map`, `find` and `any` do");
    }

    /** The argument of {@code is_in}. Each item of an array literal is checked as a side of {@code ==} is. */
    private Term choices(Term receiver, Expr written, Term checked) {
        if (written instanceof Expr.Group group) {
            return choices(receiver, group.inner(), checked);
        }
        if (!(written instanceof Expr.ArrayLiteral literal && checked instanceof Term.ArrayOf array)) {
            return checked;
        }
        List<Term> items = array.items().stream().map(item -> context.literals.beside(receiver, item)).toList();
        Kind wanted = receiver.type().kind();
        for (int i = 0; i < items.size(); i++) {
            Kind found = items.get(i).type().kind();
            if (!Values.canEqual(wanted, found)) {
                return context.error(Code.TYPE_MISMATCH, literal.items().get(i).span(),
                        "`is_in` cannot compare " + wanted + " with " + found, OperatorChecker.help(wanted, found));
            }
        }
        return new Term.ArrayOf(items, array.type(), array.span());
    }

    private ExpressionChecker.Looped<Term> body(Expr.Closure closure) {
        return checker.loop(Expr.Name.IT, new ValueDependencies(), () -> checker.check(closure.body()));
    }

    /** An alias gives way to a {@code let}, and to a column if the module has no such member. */
    private @Nullable ModuleFile moduleOf(Expr.MethodCall call) {
        if (!(call.receiver() instanceof Expr.Name alias) || context.names.local(alias.name()) != null) {
            return null;
        }
        ModuleFile module = context.imports.get(alias.name());
        boolean isValue = context.columns.find(alias.name()) != Columns.NONE
                || context.names.emitted(alias.name()) != null;
        return module != null && module.isComplete() && module.member(call.name().value()) == null && isValue
                ? null
                : module;
    }

    /** Only a literal is refused for its value: the same value from anywhere else fails the record that meets it. */
    private static Argument describe(Expr written, Term term) {
        if (written instanceof Expr.Group group) {
            return describe(group.inner(), term);
        }
        return written instanceof Expr.Literal && term instanceof Term.Constant literal && !Assignability.isWrong(term)
                ? Argument.constant(literal.value())
                : Argument.of(term.type());
    }

    private static Span blame(CallError refusal, Expr.MethodCall call, Span whole) {
        if (refusal.argument() != CallError.WHOLE_CALL) {
            return call.arguments().get(refusal.argument()).span();
        }
        return refusal.code() == Code.UNKNOWN_METHOD ? call.name().span() : whole;
    }
}
