package dev.clinker.cxl.check;

import dev.clinker.record.NullValue;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Knows which terms only pass on the values of input columns, or null, and never make a value of their own. */
final class Copies {
    private static final Set<AggregateFunction> PICKING_AGGREGATES = EnumSet.of(AggregateFunction.MIN,
            AggregateFunction.MAX);
    private static final Set<WindowFunction> PICKING_WINDOWS = EnumSet.of(WindowFunction.MIN, WindowFunction.MAX,
            WindowFunction.FIRST_VALUE, WindowFunction.LAST_VALUE);

    private final BitSet slots = new BitSet();
    private final BitSet calls = new BitSet();

    void define(int slot, Term value) {
        slots.set(slot, isCopy(value));
    }

    void call(int call, AggregateFunction function, List<Term> arguments) {
        calls.set(call, PICKING_AGGREGATES.contains(function) && isCopy(arguments.getFirst()));
    }

    void call(int call, WindowFunction function, Term value) {
        calls.set(call, (function.picksRecord() || PICKING_WINDOWS.contains(function)) && isCopy(value));
    }

    boolean isCopy(Term term) {
        return switch (term) {
            case Term.Input input -> true;
            case Term.Constant constant -> constant.value() instanceof NullValue;
            case Term.Slot slot -> slots.get(slot.index());
            case Term.CallResult result -> calls.get(result.call());
            case Term.Coalesce coalesce -> coalesce.operands().stream().allMatch(this::isCopy);
            case Term.Choice choice -> areCopies(choice.branches(), choice.otherwise());
            case Term.Match match -> areCopies(match.branches(), match.otherwise());
            case Term computed -> false;
        };
    }

    private boolean areCopies(List<Term.Branch> branches, Term otherwise) {
        return isCopy(otherwise) && branches.stream().allMatch(branch -> isCopy(branch.result()));
    }
}
