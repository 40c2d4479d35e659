package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.KeyHash;
import java.util.List;

/**
 * Takes one step of the join for one joined row at a time. Its methods throw {@link RecordFailure} for a failure that
 * is the driver record's. Belongs to one thread.
 */
final class JoinProbe {
    private static final int CANDIDATES_BETWEEN_CHECKPOINTS = 1024;

    private final BuildSide other;
    private final Environment environment;
    private final int[] positions;
    private final Operands probe;
    private final Expression.Runner[] tests;
    private long candidatesSeen;

    JoinProbe(BuildSide other, Environment environment, KeyHash hashes) {
        JoinStep join = other.join();
        this.other = other;
        this.environment = environment;
        this.positions = other.positionsInJoinedRow();
        this.probe = new Operands(join, join.probing(), environment, hashes);
        this.tests = join.tests().stream().map(test -> test.runner(environment)).toArray(Expression.Runner[]::new);
    }

    static List<JoinProbe> forEach(List<BuildSide> others, Environment environment, KeyHash hashes) {
        return others.stream().map(other -> new JoinProbe(other, environment, hashes)).toList();
    }

    /** Makes the row the {@link #probe}, and says whether it can match anything. */
    boolean aim(Row joined) {
        if (!probe.read(joined)) {
            return false;
        }
        for (int lookup : probe.openLookups()) {
            checkKinds(lookup);
        }
        return true;
    }

    Operands probe() {
        return probe;
    }

    /** Whether the candidate that the row holds is a match. */
    boolean accepts(Row joined) {
        for (Expression.Runner test : tests) {
            if (!test.test(joined)) {
                return false;
            }
        }
        return true;
    }

    /** Those of a batch's rows whose candidates are matches. */
    Selection accepted(Batch joined, Selection rows, Deferred deferred) {
        Selection matches = rows;
        for (Expression.Runner test : tests) {
            matches = test.filter(joined, matches, deferred);
        }
        return matches;
    }

    void pad(Row joined) {
        for (int position : positions) {
            joined.values()[position] = Value.NULL;
        }
    }

    Cursor over(JoinIndex index) {
        return over(index.newCandidates(probe));
    }

    Cursor over(Candidates candidates) {
        return new Cursor(candidates);
    }

    /**
     * An index compares any two values without complaint, where CXL refuses some pairs. The failure shows no value,
     * since a key may come from the job's {@code vars}.
     */
    private void checkKinds(int number) {
        JoinStep.Lookup lookup = other.join().lookups().get(number);
        Value value = probe.value(number);
        for (Kind kind : other.kinds(number)) {
            if (lookup.relation().orders()) {
                if (!Values.canOrder(value.kind(), kind)) {
                    // The term is also among the tests, which fail once they come to such a pair.
                    probe.lift(number);
                }
            } else if (kind.isNumber() && value.kind().isNumber() && !Values.canEqual(value.kind(), kind)) {
                throw new RecordFailure("cannot compare %s values with the %s keys of `%s`"
                        .formatted(value.kind(), kind, other.qualifier()))
                        .at(lookup.span());
            }
        }
    }

    /** The probe's matches among its candidates. */
    final class Cursor {
        private final Candidates candidates;

        private Cursor(Candidates candidates) {
            this.candidates = candidates;
        }

        /** After each {@link #aim}. */
        void start() {
            candidates.start();
        }

        /** Writes the next match into the row, if there is one. */
        boolean advance(Row joined) {
            while (nextCandidate()) {
                if (tryCandidate(joined)) {
                    return true;
                }
            }
            return false;
        }

        /** As {@link #advance}, giving up at the first candidate that is not before {@code ordinal}. */
        boolean advanceBefore(long ordinal, Row joined) {
            while (nextCandidate() && ordinal() < ordinal) {
                if (tryCandidate(joined)) {
                    return true;
                }
            }
            return false;
        }

        /** Of the candidate that last matched or failed. */
        long ordinal() {
            return candidates.ordinal();
        }

        private boolean nextCandidate() {
            if (++candidatesSeen % CANDIDATES_BETWEEN_CHECKPOINTS == 0) {
                environment.checkpoint();
            }
            return candidates.advance();
        }

        private boolean tryCandidate(Row joined) {
            candidates.writeTo(joined.values(), positions);
            return accepts(joined);
        }
    }
}
