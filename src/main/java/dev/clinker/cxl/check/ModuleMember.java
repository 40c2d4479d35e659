package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Script;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A constant or function of a module. It is first checked with every parameter as {@code any}, which finds the mistakes
 * that no call could cure, and then once for each list of argument types that it is called with.
 */
final class ModuleMember {
    private static final Scope NOTHING = Scope.builder("", Schema.of()).build();

    private final Script.Member declaration;
    private final List<String> parameters;
    private final Imports imports;
    private final CompileBudget budget;
    private final Diagnostics diagnostics;
    private final Map<List<Type>, Outcome> specialisations = new HashMap<>();
    private @Nullable FunctionBody general;
    private boolean started;

    /** @param problem the first mistake that the argument types bring out */
    private record Outcome(FunctionBody body, @Nullable Diagnostic problem) {}

    ModuleMember(Script.Member declaration, Imports imports, CompileBudget budget, Diagnostics diagnostics) {
        List<Spanned<String>> declared = declaration.parameters();
        this.declaration = declaration;
        this.parameters = declared == null ? List.of() : declared.stream().map(Spanned::value).toList();
        this.imports = imports;
        this.budget = budget;
        this.diagnostics = diagnostics;
    }

    boolean isFunction() {
        return declaration.parameters() != null;
    }

    /** Reports the member's own mistakes, the first time. Null if it is being checked already, further up the stack. */
    @Nullable
    FunctionBody checkGenerally(int depth) {
        if (!started) {
            started = true;
            int errors = diagnostics.errorCount();
            FunctionBody body = check(Collections.nCopies(parameters.size(), Type.ANY), depth, diagnostics);
            general = diagnostics.errorCount() == errors ? body : new FunctionBody(Term.Constant.ERROR, 0, 0, 0);
        }
        return general;
    }

    /** @param arguments null where the member is read as a constant */
    Term use(@Nullable List<Term> arguments, Span span, ExpressionChecker caller) {
        Context context = caller.context();
        List<Term> given = arguments == null ? List.of() : arguments;
        String misuse = misuse(arguments);
        if (misuse != null) {
            return context.error(Code.WRONG_ARGUMENTS, span, misuse, "write `" + signature().text() + "`");
        }
        FunctionBody unspecialised = checkGenerally(caller.depthThroughCalls());
        if (unspecialised == null) {
            return context.error(Code.CYCLE, span, "`" + name() + "` is defined in terms of itself",
                    "neither a constant nor a function may be recursive");
        }
        if (Assignability.anyWrong(given) || Assignability.isWrong(unspecialised.result())
                || !caller.reach(unspecialised.height(), span)) {
            return Term.Constant.ERROR;
        }
        List<Type> types = given.stream().map(Term::type).toList();
        Outcome outcome = specialise(types, unspecialised, caller.depthThroughCalls());
        Diagnostic problem = outcome.problem();
        if (problem != null) {
            refuse(types, problem, span, context.diagnostics);
            return Term.Constant.ERROR;
        }
        return new Term.Invocation(outcome.body(), given, outcome.body().result().type(), span);
    }

    private @Nullable String misuse(@Nullable List<Term> arguments) {
        if (arguments == null) {
            return isFunction() ? "`" + name() + "` is a function, and must be called" : null;
        }
        if (!isFunction()) {
            return "`" + name() + "` is a constant, and cannot be called";
        }
        return signature().takes(arguments.size()) ? null : signature().mismatch(name(), arguments.size());
    }

    /** Past the budget the general body serves, which checks its arguments as it runs. */
    private Outcome specialise(List<Type> types, FunctionBody unspecialised, int depth) {
        Outcome outcome = specialisations.get(types);
        if (outcome != null) {
            return outcome;
        }
        if (types.stream().allMatch(Type.ANY::equals) || !budget.maySpecialise(unspecialised.weight() + types.size())) {
            return new Outcome(unspecialised, null);
        }
        Diagnostics found = new Diagnostics();
        FunctionBody body = check(types, depth, found);
        outcome = new Outcome(body, found.sorted().stream()
                .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
                .findFirst()
                .orElse(null));
        specialisations.put(types, outcome);
        return outcome;
    }

    private FunctionBody check(List<Type> types, int depth, Diagnostics found) {
        Context context = new Context(NOTHING, new Columns(NOTHING.input()), Place.MODULE, imports, budget, found);
        for (int i = 0; i < types.size(); i++) {
            Term parameter = new Term.Slot(context.storage.newSlot(), types.get(i));
            context.names.setLocal(parameters.get(i), new TracedTerm(parameter, new ValueDependencies()));
        }
        // The call itself counts as a level, since it takes as much stack.
        ExpressionChecker checker = new ExpressionChecker(context, depth + 1);
        Term result = checker.check(declaration.body());
        return new FunctionBody(result, context.storage.slots(), checker.height() + 1, checker.nodes());
    }

    private void refuse(List<Type> types, Diagnostic problem, Span call, Diagnostics found) {
        String kinds = types.stream().map(type -> type.kind().toString()).collect(Collectors.joining(", "));
        found.error(problem.code(), call, "`" + name() + "` cannot take (" + kinds + "): " + problem.message())
                .related("in `" + name() + "`, here", problem.span())
                .help(problem.help());
    }

    private Signature signature() {
        String text = isFunction() ? name() + "(" + String.join(", ", parameters) + ")" : name();
        return new Signature(text, parameters.size(), parameters.size());
    }

    private String name() {
        return declaration.name().value();
    }
}
