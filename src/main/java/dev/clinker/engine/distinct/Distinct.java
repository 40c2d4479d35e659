package dev.clinker.engine.distinct;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.Batches;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands before a program that has {@code distinct} statements. Belongs to the job's thread. */
public final class Distinct {

    private static final Receiver NOTHING = row -> {};

    private final NodeScope scope;
    private final int statements;
    private final BiFunction<Step, Memory, Receiver> runs;
    private final Function<Environment, Consumer<Row>> rehearsals;
    private final SeenKeys seen;

    /** Of the first statement, which takes place as the rows arrive. Null while they stream. */
    private @Nullable Rehearsal waiting;

    /**
     * Both ways to run the program must pass over any values after a row's own.
     *
     * @param runs makes what runs it for real
     * @param rehearsals makes what runs it and keeps nothing
     */
    public Distinct(NodeScope scope, int statements, BiFunction<Step, Memory, Receiver> runs,
            Function<Environment, Consumer<Row>> rehearsals) {
        this.scope = scope;
        this.statements = statements;
        this.runs = runs;
        this.rehearsals = rehearsals;
        this.seen = new SeenKeys(scope, statements);
    }

    public Receiver receiver(Step step) {
        Receiver program = runs.apply(step, seen);
        return new Forwarding(program) {
            @Override
            public void accept(Row row) throws IOException {
                if (seen.isFull()) {
                    hold(row);
                    step.buffered(Batches.sizeOf(row));
                    return;
                }
                super.accept(row);
            }

            @Override
            public void commit() throws IOException {
                super.commit();
                if (waiting != null) {
                    waiting.flush();
                }
            }
        };
    }

    /** Runs the rows that had to wait, if any did. */
    public void drain(Feeder feeder) throws IOException {
        if (waiting != null) {
            runWaiting(waiting, feeder);
            waiting = null;
        }
        seen.close();
    }

    private void hold(Row row) {
        if (waiting == null) {
            seen.evict();
            waiting = rehearsal(0);
        }
        waiting.accept(row);
    }

    private void runWaiting(Rehearsal first, Feeder feeder) throws IOException {
        Rehearsal last = first;
        last.judge();
        for (int statement = 1; statement < statements; statement++) {
            Rehearsal next = rehearsal(statement);
            feeder.feed(last.marked(), step -> inOrder(NOTHING, next::accept));
            next.judge();
            last = next;
        }
        Verdicts verdicts = new Verdicts(statements);
        feeder.feed(last.marked(), step -> {
            Receiver program = runs.apply(step, verdicts);
            return inOrder(program, row -> {
                verdicts.turnTo(row);
                program.accept(row);
            });
        });
    }

    private Rehearsal rehearsal(int statement) {
        return new Rehearsal(scope, statement, seen.sortOf(statement), rehearsals);
    }

    /** Gives rows to {@code gate} on the job's thread, and commits the receiver behind it. */
    private static Receiver inOrder(Receiver behind, Receiver gate) {
        return new Receiver() {
            @Override
            public void accept(Row row) throws IOException {
                gate.accept(row);
            }

            @Override
            public boolean isOrdered() {
                return true;
            }

            @Override
            public void commit() throws IOException {
                behind.commit();
            }
        };
    }
}
