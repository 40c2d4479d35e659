package dev.clinker.engine.transform;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.plan.graph.Validation;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A transform's validations, and how many rows have missed each of those that only warn. */
final class Validations {
    private final List<Validation> validations;
    private final long[] missedInJob;

    Validations(List<Validation> validations) {
        this.validations = validations;
        this.missedInJob = new long[validations.size()];
    }

    Checker checker(Environment environment) {
        return new Checker(validations.stream().map(validation -> test(validation, environment)).toList(),
                environment);
    }

    /** For {@link #absorb} of another instance. */
    Value misses() {
        return new ArrayValue(LongStream.of(missedInJob).<Value>mapToObj(IntValue::new).toList());
    }

    void absorb(Value misses) {
        List<Value> counts = ((ArrayValue) misses).items();
        Arrays.setAll(missedInJob, i -> missedInJob[i] + ((IntValue) counts.get(i)).value());
    }

    List<String> warnings() {
        return IntStream.range(0, missedInJob.length)
                .filter(i -> missedInJob[i] > 0)
                .mapToObj(i -> "%s (%s %s)".formatted(
                        validations.get(i).message(), missedInJob[i], missedInJob[i] == 1 ? "record" : "records"))
                .toList();
    }

    private static Test test(Validation validation, Environment environment) {
        return switch (validation.check()) {
            case Validation.Holds holds -> {
                Expression.Runner condition = holds.condition().runner(environment);
                yield new Test(condition::test, condition::filter);
            }
            case Validation.NotEmpty(int position) -> new Test(row -> !isEmpty(row.get(position)),
                    (batch, rows, deferred) -> rows.where(row -> !isEmpty(batch.column(position).get(row))));
        };
    }

    /** One validation, for a row and for a batch. */
    private record Test(Predicate<Row> ofRow, Filter ofBatch) {}

    @FunctionalInterface
    private interface Filter {
        Selection passing(Batch batch, Selection rows, Deferred deferred);
    }

    private static boolean isEmpty(Value value) {
        return value instanceof NullValue || (value instanceof StringValue text && text.isEmpty());
    }

    private static RecordFailure failure(Validation validation, Row row, Environment environment) {
        RecordFailure failure = new RecordFailure(Category.VALIDATION_FAILURE, validation.message())
                .at(validation.span());
        Validation.Field field = validation.field();
        if (field == null) {
            return failure;
        }
        failure.inField(field.name());
        return field.vars().stream().anyMatch(environment::wasSent)
                ? failure
                : failure.withValue(row.get(field.position()));
    }

    /** Checks the rows of one chunk. */
    final class Checker {
        private final List<Test> tests;
        private final Environment environment;
        private final long[] missed = new long[validations.size()];

        private Checker(List<Test> tests, Environment environment) {
            this.tests = tests;
            this.environment = environment;
        }

        /** Defers the rows that fail, and counts the misses of the others. */
        void check(Batch batch, Selection rows, Deferred deferred) {
            Selection[] misses = new Selection[missed.length];
            for (int i = 0; i < missed.length; i++) {
                misses[i] = rows.without(tests.get(i).ofBatch().passing(batch, rows, deferred));
                if (validations.get(i).severity() == Validation.Severity.ERROR) {
                    deferred.addAll(misses[i]);
                }
            }
            for (int i = 0; i < missed.length; i++) {
                missed[i] += deferred.finishedOf(misses[i]).count();
            }
        }

        void check(Row row) {
            for (int i = 0; i < missed.length; i++) {
                if (!tests.get(i).ofRow().test(row)) {
                    miss(i, row);
                }
            }
        }

        void commit() {
            for (int i = 0; i < missed.length; i++) {
                missedInJob[i] += missed[i];
                missed[i] = 0;
            }
        }

        private void miss(int index, Row row) {
            Validation validation = validations.get(index);
            switch (validation.severity()) {
                case WARN -> missed[index]++;
                case ERROR -> throw failure(validation, row, environment);
            }
        }
    }
}
