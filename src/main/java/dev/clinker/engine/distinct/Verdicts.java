package dev.clinker.engine.distinct;

import dev.clinker.record.BoolValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;

/** Answers statements from the marks that rehearsals have left at the end of a row, one for each. */
final class Verdicts implements Memory {

    private final int statements;
    private Row row = Row.of();

    /** @param statements how many have been rehearsed */
    Verdicts(int statements) {
        this.statements = statements;
    }

    void turnTo(Row marked) {
        row = marked;
    }

    @Override
    public boolean firstSeen(int statement, Value[] key) {
        return ((BoolValue) row.get(row.values().length - statements + statement)).value();
    }
}
