package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Objects;
import java.util.function.Function;

/** Closures that read what lies around the record. */
public final class ContextReads {
    private ContextReads() {}

    static Evaluator pipelineVariable(int index) {
        return frame -> Objects.requireNonNull(frame.cells.get(index).get());
    }

    public static Function<Origin, Value> source(Term.Source.Fact fact) {
        return origin -> {
            SourceFile file = origin.file();
            if (!file.exists()) {
                return Value.NULL;
            }
            return switch (fact) {
                case NAME -> StringValue.of(file.source());
                case FILE -> StringValue.of(file.name());
                case ROW -> new IntValue(file.rowsBefore() + origin.row());
            };
        };
    }

    public static Function<Origin, Value> documentField(String section, String field) {
        return origin -> origin.document().sections().get(section) instanceof MapValue fields
                ? fields.get(field)
                : Value.NULL;
    }

    static Evaluator callResult(int call, Span span) {
        return frame -> {
            try {
                return frame.results.apply(call);
            } catch (RecordFailure failure) {
                throw failure.at(span);
            }
        };
    }
}
