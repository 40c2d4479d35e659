package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of checking one text, or one member of a module, which the checkers of each construct share. */
final class Context {
    final Scope scope;
    final Columns columns;
    final CompileBudget budget;
    final Diagnostics diagnostics;
    final Imports imports;
    final SymbolTable names = new SymbolTable();
    final ExactLiterals literals = new ExactLiterals();
    final SlotAllocator storage = new SlotAllocator();

    /** Null but in the {@code set} of an output. */
    @Nullable
    BlockReads block;
    private Place place;
    private ValueDependencies uses = new ValueDependencies();

    /** The input positions that have one value for a group; null unless all group keys are known. */
    private @Nullable BitSet groupKeys;

    Context(Scope scope, Columns columns, Place place, Imports imports, CompileBudget budget, Diagnostics diagnostics) {
        this.scope = scope;
        this.columns = columns;
        this.place = place;
        this.imports = imports;
        this.budget = budget;
        this.diagnostics = diagnostics;
    }

    Place place() {
        return place;
    }

    void groupBy(BitSet positions) {
        groupKeys = positions;
    }

    /** Those of the expression at hand. */
    ValueDependencies uses() {
        return uses;
    }

    /** Checks an expression, and tells what it uses apart from what the one around it does. */
    TracedTerm trace(Supplier<Term> check) {
        return trace(place, check);
    }

    TracedTerm trace(Place where, Supplier<Term> check) {
        Place outerPlace = place;
        ValueDependencies outerUses = uses;
        place = where;
        uses = new ValueDependencies();
        TracedTerm traced = new TracedTerm(check.get(), uses);
        place = outerPlace;
        uses = outerUses;
        return traced;
    }

    /** Reports a mistake, and gives the term that stands for it. */
    Term error(Code code, Span span, String message, @Nullable String help) {
        diagnostics.error(code, span, message).help(help);
        return Term.Constant.ERROR;
    }

    /** A did-you-mean if one of {@code known} is near, or else {@code otherwise}. */
    @Nullable
    String suggest(String unknown, Supplier<Stream<String>> known, @Nullable String otherwise) {
        return Suggestions.didYouMean(unknown, budget.candidates(known)).orElse(otherwise);
    }

    /** By its plain name, which an earlier {@code emit} may have given a new value. */
    Term readColumn(int position, Span span) {
        if (names.change(position) != null) {
            uses.stale.putIfAbsent(position, span);
        }
        return readInput(position, span);
    }

    /** As {@code input.column} in a combine, which plainly means the input's value unless that column is kept. */
    Term readQualified(int position, Span span) {
        SymbolTable.Change change = names.change(position);
        return change != null && change.replaces() ? readColumn(position, span) : readInput(position, span);
    }

    private Term readInput(int position, Span span) {
        Column column = columns.at(position);
        if (place == Place.HEADER) {
            return error(Code.UNKNOWN_COLUMN, span, "a header cannot read the column `" + column.name() + "`",
                    "a header sees `$doc`, `$source` and `$vars`; a footer can aggregate columns");
        }
        if (place == Place.GROUP && groupKeys != null && !groupKeys.get(position)) {
            return error(Code.MISPLACED_CALL, span,
                    "the column `" + column.name() + "` has no single value for a group",
                    "group by it, or put it inside an aggregate function such as `min(…)`");
        }
        uses.columns.set(position);
        storage.readsColumn(position);
        reachVars(scope.varsBehind().apply(column.name()), position);
        Term input = new Term.Input(position, column.type());
        return block == null ? input : block.note(column.name(), input, place);
    }

    /** Notes that the expression at hand may give away these members of {@code $vars}, if there are any. */
    void reachVars(Set<String> vars, int position) {
        if (!vars.isEmpty()) {
            uses.fromVars = true;
            storage.reachesVars(vars, position);
        }
    }

    /** Reads a variable whose value comes with the record. */
    Term readFromRecord(Expr.Variable variable, Supplier<Term> read) {
        if (block != null) {
            return block.note(variable.toString(), read.get(), place);
        }
        if (place == Place.GROUP) {
            return error(Code.MISPLACED_CALL, variable.span(), "`" + variable + "` has no single value for a group",
                    "put it inside an aggregate function, or emit it as a column upstream and group by that");
        }
        uses.recordVariable = variable.toString();
        return read.get();
    }

    /** Reads what a {@code let}, {@code emit} or binding has named. */
    Term read(String name, TracedTerm named, Span span) {
        if (named.term().type().kind() == Kind.ERROR) {
            return named.term();
        }
        if (named.uses().afterCalls && (place == Place.ARGUMENT || place == Place.BEFORE_GROUPING)) {
            return error(Code.MISPLACED_CALL, span,
                    "`" + name + "` is computed from a whole group, and cannot be read for one of its records",
                    "read it in a node after this one");
        }
        String varying = place == Place.GROUP ? varyingWithinGroup(named.uses()) : null;
        if (varying != null) {
            return error(Code.MISPLACED_CALL, span,
                    "`" + name + "` depends on `" + varying + "`, which has no single value for a group",
                    "put it inside an aggregate function such as `min(…)`");
        }
        uses.add(named.uses());
        return named.term();
    }

    private @Nullable String varyingWithinGroup(ValueDependencies named) {
        if (named.afterCalls || groupKeys == null) {
            return null;
        }
        BitSet others = (BitSet) named.columns.clone();
        others.andNot(groupKeys);
        return named.recordVariable != null || others.isEmpty()
                ? named.recordVariable
                : columns.at(others.nextSetBit(0)).name();
    }

    /** Notes what one expression of an output's {@code set} reads. */
    static final class BlockReads {
        final Set<BlockVariable> offered;
        final Set<BlockVariable> variables = EnumSet.noneOf(BlockVariable.class);
        /** By their spelling, the columns and variables of a row that stand outside any aggregate call. */
        final SequencedMap<String, Term> plain = new LinkedHashMap<>();
        boolean readsRows;

        BlockReads(Set<BlockVariable> offered) {
            this.offered = offered;
        }

        Term note(String name, Term term, Place place) {
            readsRows = true;
            if (place != Place.ARGUMENT) {
                plain.putIfAbsent(term instanceof Term.DocumentField field && name.startsWith("$doc")
                        ? name + "." + field.field()
                        : name, term);
            }
            return term;
        }
    }
}
