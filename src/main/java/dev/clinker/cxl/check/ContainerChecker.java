package dev.clinker.cxl.check;

import dev.clinker.cxl.builtin.Builtins;
import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.List;

/** Building arrays and maps, and reaching into them. */
final class ContainerChecker {
    private final Context context;
    private final ExpressionChecker checker;

    ContainerChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    Term array(Expr.ArrayLiteral array) {
        List<Term> items = new ArrayList<>();
        for (Expr item : array.items()) {
            items.add(checker.check(item));
        }
        return new Term.ArrayOf(items, Type.ARRAY, array.span());
    }

    Term map(Expr.MapLiteral map) {
        List<Term.Entry> entries = new ArrayList<>();
        for (Expr.Entry entry : map.entries()) {
            Term key = checker.check(entry.key(), Kind.STRING, "a map's key");
            entries.add(new Term.Entry(key, checker.check(entry.value()), entry.key().span()));
        }
        return new Term.MapOf(entries, Type.MAP, map.span());
    }

    Term comprehension(Expr.Comprehension comprehension) {
        Term source = checker.check(comprehension.source(), Kind.ARRAY, "what follows `in`");
        ExpressionChecker.Looped<Term.Branch> looped = checker.loop(comprehension.binding(), new ValueDependencies(),
                () -> new Term.Branch(checker.guard(comprehension.guard()), checker.check(comprehension.item())));
        Term.Branch body = looped.body();
        return new Term.Comprehension(source, looped.loop(), body.test(), body.result(), Type.ARRAY,
                comprehension.span());
    }

    Term index(Expr.Index index) {
        Term target = checker.check(index.target());
        Term position = checker.check(index.index());
        if (Assignability.isWrong(target) || Assignability.isWrong(position)) {
            return Term.Constant.ERROR;
        }
        Kind container = target.type().kind();
        Kind key = position.type().kind();
        if ((Assignability.mayBe(container, Kind.ARRAY) && Assignability.mayBe(key, Kind.INT))
                || (Assignability.mayBe(container, Kind.MAP) && Assignability.mayBe(key, Kind.STRING))) {
            return new Term.Index(target, position, Type.ANY, index.span());
        }
        return context.error(Code.TYPE_MISMATCH, index.span(), "cannot index " + container + " with " + key,
                container == Kind.STRING
                        ? "take part of a string with `.substring(start, count)`"
                        : "an array is indexed with an int, and a map with a string");
    }

    /** {@code target.key}. */
    Term key(Term target, Expr.Member member) {
        Kind container = target.type().kind();
        String key = member.member().name();
        if (container == Kind.ERROR) {
            return target;
        }
        if (!Assignability.mayBe(container, Kind.MAP)) {
            return context.error(Code.TYPE_MISMATCH, member.span(),
                    "`." + key + "` reads a key of a map, but this is " + Assignability.withArticle(container),
                    Builtins.hasMethod(key) ? "to call the method, write `." + key + "()`" : null);
        }
        return new Term.Index(target, Term.Constant.of(StringValue.of(key)), Type.ANY, member.span());
    }
}
