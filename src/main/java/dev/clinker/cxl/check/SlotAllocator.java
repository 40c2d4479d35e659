package dev.clinker.cxl.check;

import dev.clinker.record.NullValue;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Hands out the slots of one text, and notes what it reads from outside itself. */
final class SlotAllocator {
    final PassThrough copies = new PassThrough();

    private final Map<String, FrameLayout.JobValue> jobValues = new LinkedHashMap<>();
    private final Map<ScopedVariable, Integer> cells = new LinkedHashMap<>();
    private final List<Action.Define> definitions = new ArrayList<>();
    private final BitSet columnsRead = new BitSet();
    private final Set<ScopedVariable> variablesRead = new LinkedHashSet<>();
    private final Set<String> sectionsRead = new LinkedHashSet<>();
    private final Set<String> varsReached = new HashSet<>();
    private final Set<Integer> derivedInputs = new HashSet<>();
    private int slots;
    private boolean sourceRowRead;

    int newSlot() {
        return slots++;
    }

    int slots() {
        return slots;
    }

    /** Gives a value a slot, for later statements to read. The value's uses come to include that slot. */
    Term.Slot define(TracedTerm value) {
        int slot = newSlot();
        definitions.add(new Action.Define(slot, value.term()));
        copies.define(slot, value.term());
        value.uses().definitions.set(slot);
        return new Term.Slot(slot, value.term().type());
    }

    /** In the order of their slots, which is an order that they can run in. */
    List<Action.Define> definitions() {
        return definitions;
    }

    Term jobValue(FrameLayout.Fact fact, String name, Type type) {
        FrameLayout.JobValue value = jobValues.computeIfAbsent(fact + name,
                key -> new FrameLayout.JobValue(newSlot(), fact, name));
        return new Term.Slot(value.slot(), type);
    }

    int cellOf(ScopedVariable variable) {
        return cells.computeIfAbsent(variable, key -> cells.size());
    }

    /** The {@code $pipeline} variables that have been read or written so far. */
    Stream<ScopedVariable> pipelineVariables() {
        return cells.keySet().stream();
    }

    void readsColumn(int position) {
        columnsRead.set(position);
    }

    void readsVariable(ScopedVariable variable) {
        variablesRead.add(variable);
    }

    void readsSourceRow() {
        sourceRowRead = true;
    }

    void readsSection(String section) {
        sectionsRead.add(section);
    }

    /** @param position of the input column through which it reaches them, or {@link Columns#NONE} */
    void reachesVars(Set<String> vars, int position) {
        varsReached.addAll(vars);
        if (position != Columns.NONE) {
            derivedInputs.add(position);
        }
    }

    FrameLayout layout() {
        return new FrameLayout(slots, List.copyOf(jobValues.values()), List.copyOf(cells.keySet()),
                new HashSet<>(varsReached), Set.copyOf(derivedInputs));
    }

    Reads reads(Columns columns) {
        return new Reads(columns.names(columnsRead), List.copyOf(variablesRead), List.copyOf(sectionsRead),
                sourceRowRead);
    }

    /** Knows which terms only pass on the values of input columns, or null, and never make a value of their own. */
    static final class PassThrough {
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
}
