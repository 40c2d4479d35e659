package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Namespace;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain and dotted names. */
final class NameResolver {
    private static final Pattern BETWEEN_NAMES = Pattern.compile("[^\\p{L}\\p{N}_.]+");

    private final Context context;
    private final ExpressionChecker checker;

    NameResolver(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    /** What the start of a dotted name means, and how many of its dots that takes up. The rest are keys. */
    private record Head(Term term, int dots) {}

    Term resolve(Expr.Name name) {
        Term term = local(name);
        term = term != null ? term : value(name.name(), name.span());
        return term != null ? term : unknown(name, List.of());
    }

    Term resolve(Expr.Member last) {
        List<Expr.Member> path = new ArrayList<>();
        Expr root = last;
        while (root instanceof Expr.Member member) {
            path.add(member);
            root = member.target();
        }
        if (!checker.descend(path.size(), last.span())) {
            return Term.Constant.ERROR;
        }
        List<Expr.Member> dots = path.reversed();
        Head head = checker.below(dots.size() - 1, () -> head(dots));
        Term term = head.term();
        for (Expr.Member key : dots.subList(head.dots(), dots.size())) {
            term = checker.containers().key(term, key);
        }
        return term;
    }

    private Head head(List<Expr.Member> dots) {
        Expr root = dots.getFirst().target();
        if (root instanceof Expr.Name name) {
            return dotted(name, dots);
        }
        if (root instanceof Expr.Variable section && section.namespace() == Namespace.DOC) {
            return new Head(checker.variables().documentField(section, dots.getFirst()), 1);
        }
        if (root instanceof Expr.Call call && FunctionChecker.picksRecord(call)) {
            Head column = longest("", dots, (name, span) -> pickedColumn(call, name, span));
            return column != null ? column : new Head(unknown(dots.getFirst().member(), List.of()), 1);
        }
        return new Head(checker.check(root), 0);
    }

    private Head dotted(Expr.Name first, List<Expr.Member> dots) {
        String name = first.name();
        List<Supplier<@Nullable Head>> meanings = List.of(
                () -> whole(local(first)),
                () -> moduleConstant(name, dots.getFirst()),
                () -> longest("", dots, (rest, span) -> qualified(name, rest, span)),
                () -> longest(name + ".", dots, this::value),
                () -> whole(value(name, first.span())),
                () -> context.scope.upstream().contains(name) ? longest("", dots, this::inputColumn) : null);
        for (Supplier<@Nullable Head> meaning : meanings) {
            Head head = meaning.get();
            if (head != null) {
                return head;
            }
        }
        return new Head(unknown(first, dots), dots.size());
    }

    private static @Nullable Head whole(@Nullable Term term) {
        return term == null ? null : new Head(term, 0);
    }

    /** The most of {@code dots} that, after {@code prefix}, spell a name which {@code lookUp} knows. */
    private static @Nullable Head longest(String prefix, List<Expr.Member> dots,
            BiFunction<String, Span, @Nullable Term> lookUp) {
        for (int count = dots.size(); count > 0; count--) {
            Term term = lookUp.apply(prefix + joined(dots.subList(0, count)), dots.get(count - 1).span());
            if (term != null) {
                return new Head(term, count);
            }
        }
        return null;
    }

    private static String joined(List<Expr.Member> dots) {
        return dots.stream().map(dot -> dot.member().name()).collect(Collectors.joining("."));
    }

    private @Nullable Term local(Expr.Name name) {
        TracedTerm local = context.names.local(name.name());
        return local == null ? null : context.read(spelling(name), local, name.span());
    }

    /** An input column, or else an earlier {@code emit}; in a module, one of its members. */
    private @Nullable Term value(String name, Span span) {
        ModuleFile own = context.imports.own();
        if (own != null) {
            ModuleMember member = own.member(name);
            return member == null ? null : member.use(null, span, checker);
        }
        Term column = inputColumn(name, span);
        TracedTerm emitted = context.names.emitted(name);
        return column != null || emitted == null ? column : context.read(name, emitted, span);
    }

    private @Nullable Term inputColumn(String name, Span span) {
        int position = context.columns.find(name);
        if (position != Columns.AMBIGUOUS) {
            return column(position, span);
        }
        List<String> meanings = context.columns.inputs().keySet().stream()
                .filter(qualifier -> context.columns.find(qualifier, name) != Columns.NONE)
                .map(qualifier -> qualifier + "." + name)
                .toList();
        return context.error(Code.UNKNOWN_COLUMN, span, "`" + name + "` is ambiguous: several inputs have that column",
                "write one of " + Suggestions.list(meanings));
    }

    private @Nullable Term column(int position, Span span) {
        return position == Columns.NONE ? null : context.readColumn(position, span);
    }

    private @Nullable Term qualified(String input, String column, Span span) {
        int position = context.columns.find(input, column);
        return position == Columns.NONE ? null : context.readQualified(position, span);
    }

    private @Nullable Term pickedColumn(Expr.Call call, String name, Span span) {
        int position = context.columns.find(name);
        return position < 0 && context.place() == Place.WINDOW ? null : checker.functions().pick(call, position, span);
    }

    private @Nullable Head moduleConstant(String alias, Expr.Member dot) {
        ModuleFile module = context.imports.get(alias);
        ModuleMember member = module == null ? null : module.member(dot.member().name());
        return member == null ? null : new Head(member.use(null, dot.span(), checker), 1);
    }

    private Term unknown(Expr.Name first, List<Expr.Member> dots) {
        ModuleFile module = context.imports.get(first.name());
        if (first.name().equals(Expr.Name.IT)) {
            return context.error(Code.UNKNOWN_COLUMN, first.span(), "`it` has no meaning here",
                    "it names the element in a closure, as in `items.map(it => it * 2)`; a column called so needs "
                            + "back-quotes");
        }
        if (context.imports.isUncertain()) {
            return Term.Constant.ERROR;
        }
        if (module != null && !dots.isEmpty()) {
            return module.unknownMember(dots.getFirst().member().name(), dots.getFirst().span(), context);
        }
        if (context.scope.open()) {
            return Term.Constant.ERROR;
        }
        return dots.isEmpty() ? unknownPlain(first) : unknownDotted(first, dots);
    }

    private Term unknownPlain(Expr.Name name) {
        String literal = switch (name.name().toLowerCase(Locale.ROOT)) {
            case "true" -> "write `true`";
            case "false" -> "write `false`";
            case "null", "none", "nil" -> "write `null`";
            default -> null;
        };
        String help = literal != null
                ? literal
                : adviceToQuote(name.name())
                        .orElseGet(() -> context.suggest(name.name(), this::known, helpFor(name.name())));
        return context.error(unknownCode(), name.span(), unknownMessage(name.name()), help);
    }

    /** Without back-quotes, a column such as {@code Kunden-Nr} reads as several names. */
    private Optional<String> adviceToQuote(String word) {
        return context.budget.candidates(this::known).stream()
                .filter(column -> !column.equals(word) && List.of(BETWEEN_NAMES.split(column)).contains(word))
                .findFirst()
                .map(column -> "to read the column `" + column + "`, put its name between back-quotes");
    }

    private Term unknownDotted(Expr.Name first, List<Expr.Member> dots) {
        String rest = joined(dots);
        Span span = dots.getLast().span();
        Schema input = context.columns.inputs().get(first.name());
        if (input != null) {
            return context.error(Code.UNKNOWN_COLUMN, span,
                    "the input `" + first.name() + "` has no column `" + rest + "`",
                    context.suggest(rest, () -> input.names().stream(), null));
        }
        if (context.scope.upstream().contains(first.name())) {
            return context.error(Code.UNKNOWN_COLUMN, span, unknownMessage(rest),
                    context.suggest(rest, this::known, null));
        }
        String whole = first.name() + "." + rest;
        if (first.name().equals("vars") && context.scope.vars().containsKey(rest)) {
            return context.error(unknownCode(), span, unknownMessage(whole), helpFor(rest));
        }
        Set<String> qualifiers = context.columns.inputs().keySet();
        Supplier<Stream<String>> heads = () -> Stream
                .of(qualifiers, context.imports.aliases(), context.scope.upstream()).flatMap(Set::stream);
        String inputs = qualifiers.isEmpty() ? null : "the inputs are " + Suggestions.list(qualifiers);
        String nearHead = context.suggest(first.name(), () -> Stream.concat(heads.get(), known()), inputs);
        return context.error(unknownCode(), span, unknownMessage(whole), context.suggest(whole, this::known, nearHead));
    }

    private String helpFor(String name) {
        if (context.scope.vars().containsKey(name)) {
            return "the variable is written `$vars." + name + "`";
        }
        if (context.imports.get(name) != null || context.columns.inputs().containsKey(name)) {
            return "`" + name + "` is not a value by itself: name a part of it, as in `" + name + ".x`";
        }
        return context.place() == Place.MODULE
                ? "a module sees no columns: pass the value as an argument"
                : "a field is a column once the source's `schema` declares it; if this is text, put it in quotes";
    }

    private Stream<String> known() {
        ModuleFile own = context.imports.own();
        return Stream.concat(own == null ? context.columns.names().stream() : own.names(), context.names.visible());
    }

    private Code unknownCode() {
        return context.place() == Place.MODULE ? Code.UNKNOWN_MEMBER : Code.UNKNOWN_COLUMN;
    }

    private String unknownMessage(String name) {
        return context.place() == Place.MODULE
                ? "`" + name + "` is neither a parameter nor a member of this module"
                : "no column `" + name + "` reaches `" + context.scope.node() + "`";
    }

    private static String spelling(Expr.Name name) {
        return name.name().equals(Expr.Name.IT) ? "it" : name.name();
    }
}
