package dev.clinker.engine.source;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that is rejected if it is bad: the fault becomes its last record. It gives rows and never chunks, so
 * that which rows come before the fault does not depend on where chunks are cut.
 */
final class WholeFileReader implements FormatReader {
    private final ReadPlan plan;
    private final ReadContext context;
    private @Nullable FormatReader reader;
    private Optional<String> warningIfNoRecords = Optional.empty();
    private Map<String, String> absences = Map.of();
    private boolean ended;

    private WholeFileReader(ReadPlan plan, ReadContext context) {
        this.plan = plan;
        this.context = context;
    }

    /** The format's own reader, unless the source rejects whole files. */
    static FormatReader openIfNeeded(SourceNode source, ReadContext context) throws IOException {
        ReadPlan plan = source.readPlan();
        return source.groups().wholeFiles() ? new WholeFileReader(plan, context) : plan.open(context);
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            return ended ? null : read();
        } catch (BadFile bad) {
            if (bad.failsJob()) {
                throw bad;
            }
            ended = true;
            throw new RecordFailure(Category.STRUCTURAL_VALIDATION, bad.message())
                    .readAt(new Origin(context.file(), 0, bad.line()), MapValue.EMPTY);
        }
    }

    @Override
    public Optional<String> warningIfNoRecords() {
        return warningIfNoRecords;
    }

    @Override
    public Map<String, String> absences() {
        return absences;
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }

    private @Nullable Row read() throws IOException {
        if (reader == null) {
            reader = plan.open(context);
        }
        Row row = reader.next();
        if (row == null) {
            ended = true;
            reader.finish();
            warningIfNoRecords = reader.warningIfNoRecords();
            absences = reader.absences();
        }
        return row;
    }
}
