package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyBatch;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One row's side of a step's lookups, as bytes that compare the way the values do. Belongs to one thread. */
final class Operands {
    private static final int BYTES_UNREPORTED = 1024;

    private final Environment environment;
    private final JoinStep.Part[] parts;
    private final Expression.Runner[] runners;
    private final JoinStep.Lookup[] lookups;
    private final Kind[] kinds;
    private final int[] openLookups;
    private final int equalityCount;
    private final Value[] values;
    private final ByteBuilder key = new ByteBuilder();
    private final ByteBuilder[] bounds;
    private final KeyHash hashes;
    private long bytesReported;
    private long hash;
    private boolean hashed;

    Operands(JoinStep join, List<JoinStep.Part> parts, Environment environment, KeyHash hashes) {
        this.hashes = hashes;
        this.environment = environment;
        this.parts = parts.toArray(JoinStep.Part[]::new);
        this.runners = parts.stream()
                .map(part -> part.expression().runner(environment))
                .toArray(Expression.Runner[]::new);
        this.lookups = join.lookups().toArray(JoinStep.Lookup[]::new);
        this.openLookups = IntStream.range(0, lookups.length).filter(lookup -> lookups[lookup].open()).toArray();
        this.equalityCount = join.equalityCount();
        this.kinds = new Kind[lookups.length];
        Arrays.setAll(kinds, lookup -> lookups[lookup].kind());
        this.values = new Value[lookups.length];
        this.bounds = new ByteBuilder[lookups.length - equalityCount];
        Arrays.setAll(bounds, unused -> new ByteBuilder());
    }

    /** Takes the row's operands, and says whether it can match anything. */
    boolean read(Row row) {
        for (int i = 0; i < parts.length; i++) {
            if (!evaluate(parts[i], runners[i], row)) {
                return false;
            }
        }
        key.setLength(0);
        hashed = false;
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof NullValue && !lookups[i].nullsMatch()) {
                return false;
            }
            ByteBuilder encoded = i < equalityCount ? key : emptied(i);
            KeyEncoder.append(encoded, values[i], lookups[i].kind());
            if (encoded.length() > BYTES_UNREPORTED) {
                reportGrowth();
            }
        }
        return true;
    }

    /** Takes the operands of some rows of a batch. It defers those that fail, and all if only rows show their kinds. */
    OfBatch read(Batch batch, Selection rows, Deferred deferred) {
        if (openLookups.length > 0) {
            deferred.addAll(rows);
        }
        Vector[] operands = Vector.nulls(lookups.length);
        Selection open = deferred.finishedOf(rows);
        for (int i = 0; i < parts.length; i++) {
            switch (parts[i].role()) {
                case OPERAND -> operands[parts[i].lookup()] = runners[i].evaluate(batch, open, deferred);
                case CHECK -> runners[i].evaluate(batch, open, deferred);
                case GUARD, FILTER -> open = runners[i].filter(batch, open, deferred);
            }
        }
        for (int i = 0; i < lookups.length; i++) {
            deferred.addLargeKeys(operands[i], open);
            open = lookups[i].nullsMatch() ? open : open.whereKnown(operands[i]);
        }
        return new OfBatch(operands, deferred.finishedOf(open), batch.size());
    }

    /** Takes the operands that an entry was made of. */
    void turnTo(Entry entry) {
        entry.copyKeyTo(key);
        hashed = false;
        for (int bound = 0; bound < bounds.length; bound++) {
            entry.copyBoundTo(bound, bounds[bound]);
        }
    }

    /** Of {@link #key()}. */
    long hash() {
        if (!hashed) {
            hash = hashes.of(key);
            hashed = true;
        }
        return hash;
    }

    /** The operands of all equalities, end to end. */
    ByteBuilder key() {
        return key;
    }

    int boundCount() {
        return bounds.length;
    }

    /** Empty if it was {@link #lift lifted}. */
    ByteBuilder bound(int number) {
        return bounds[number];
    }

    /** Makes a bound admit everything. */
    void lift(int lookup) {
        emptied(lookup);
    }

    int[] openLookups() {
        return openLookups;
    }

    Value value(int lookup) {
        return values[lookup];
    }

    void appendSortKey(ByteBuilder out) {
        out.append(key.array(), 0, key.length());
        if (bounds.length > 0) {
            out.append(bounds[0].array(), 0, bounds[0].length());
        }
    }

    /** The builders stay as large as a long record has made them, in every combine that it passes. */
    private void reportGrowth() {
        long bytes = key.array().length;
        for (ByteBuilder bound : bounds) {
            bytes += bound.array().length;
        }
        environment.holdMade(bytes - bytesReported);
        bytesReported = bytes;
    }

    private ByteBuilder emptied(int lookup) {
        ByteBuilder bound = bounds[lookup - equalityCount];
        bound.setLength(0);
        return bound;
    }

    private boolean evaluate(JoinStep.Part part, Expression.Runner runner, Row row) {
        return switch (part.role()) {
            case OPERAND -> {
                values[part.lookup()] = runner.evaluate(row);
                yield true;
            }
            case CHECK -> {
                runner.evaluate(row);
                yield true;
            }
            case GUARD -> runner.test(row);
            case FILTER -> holdsOrFails(runner, row);
        };
    }

    private static boolean holdsOrFails(Expression.Runner condition, Row row) {
        try {
            return condition.test(row);
        } catch (RecordFailure metAgainByTheTests) {
            return true;
        }
    }

    /** The operands of a batch, with the keys made ahead so that an index can fetch their entries all at once. */
    final class OfBatch {
        private final Vector[] operands;
        private final KeyBatch keys;
        /** By row, its number among those that can match, plus one; or 0. */
        private final int[] numbers;

        private OfBatch(Vector[] operands, Selection rows, int size) {
            this.operands = operands;
            this.keys = new KeyBatch(Arrays.copyOf(operands, equalityCount), kinds, rows, hashes);
            this.numbers = new int[size];
            for (int number = 0; number < rows.count(); number++) {
                numbers[rows.rows()[number]] = number + 1;
            }
        }

        KeyBatch keys() {
            return keys;
        }

        /** The row's index among the {@link #keys()}; negative if it can match nothing. */
        int indexOf(int row) {
            return numbers[row] - 1;
        }

        /** Makes one row's operands those at hand, and says whether it can match anything. */
        boolean turnTo(int row) {
            int number = numbers[row] - 1;
            if (number < 0) {
                return false;
            }
            key.setLength(0);
            key.append(keys.bytes(), keys.start(number), keys.end(number));
            hash = keys.hashes()[number];
            hashed = true;
            for (int i = equalityCount; i < lookups.length; i++) {
                KeyEncoder.append(emptied(i), operands[i], row, lookups[i].kind());
            }
            return true;
        }
    }
}
