package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Span;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a value depends on, directly or through the names that it reads. */
final class ValueDependencies {
    /** Positions in the input row. */
    final BitSet columns = new BitSet();

    /** The slots of {@code let}s and {@code emit}s. */
    final BitSet definitions = new BitSet();

    /** The slots of bindings whose loop is still open. */
    final BitSet elements = new BitSet();

    /** The input columns that it reads although an earlier {@code emit} has changed them, each with where it does. */
    final Map<Integer, Span> stale = new LinkedHashMap<>();
    /** A variable that differs from record to record, as CXL spells it. */
    @Nullable
    String recordVariable;

    /** A {@code $pipeline} variable that this very program writes, likewise. */
    @Nullable
    String changingVariable;

    /** Whether it exists only once the aggregate or window calls have their results. */
    boolean afterCalls;
    /** Whether it may be computed from a member of {@code $vars}. */
    boolean fromVars;

    void add(ValueDependencies other) {
        columns.or(other.columns);
        definitions.or(other.definitions);
        elements.or(other.elements);
        other.stale.forEach(stale::putIfAbsent);
        recordVariable = recordVariable == null ? other.recordVariable : recordVariable;
        changingVariable = changingVariable == null ? other.changingVariable : changingVariable;
        afterCalls |= other.afterCalls;
        fromVars |= other.fromVars;
    }
}
