package dev.clinker.engine.source;

import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.correlation.GroupTagger;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowChunks;
import dev.clinker.engine.flow.Step;
import dev.clinker.format.BadFile;
import dev.clinker.format.ChunkedReader;
import dev.clinker.format.FormatReader;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a source's files one after another. */
public final class SourceOperator implements Operator {
    private final SourceNode node;
    private final NodeScope scope;
    private final Uploads uploads;
    private final GroupTagger tagger;
    private Optional<String> warningIfNoRecords = Optional.empty();
    /** Those of every file so far; null before the first. */
    private @Nullable Map<String, String> absences;

    public SourceOperator(SourceNode node, NodeScope scope, Uploads uploads, FailedGroups failedGroups) {
        this.node = node;
        this.scope = scope;
        this.uploads = uploads;
        this.tagger = new GroupTagger(node, scope, failedGroups, this::emitting);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return tagger.receiver(step);
    }

    private Receiver emitting(Step step) {
        if (node.watermark().isEmpty()) {
            return BatchReceiver.passingOn(step, 0);
        }
        int eventTime = node.watermark().getAsInt();
        return row -> step.emit(row.followedBy(row.get(eventTime)));
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        long records = 0;
        for (Input input : scope.job().bound().files(node)) {
            if (recordsLeft().equals(OptionalLong.of(0))) {
                break;
            }
            try {
                records += read(input, uploads.register(node, input, records), feeder);
            } catch (BadFile | LimitExceeded fault) {
                throw JobFailure.in(node, fault).inFile(input.name());
            }
        }
        tagger.finish(feeder);
        if (records == 0) {
            warningIfNoRecords.ifPresent(scope::warn);
        } else if (absences != null) {
            absences.values().forEach(scope::warn);
        }
    }

    /** Gives the number of the file's records. */
    private long read(Input input, SourceFile file, Feeder feeder) throws IOException {
        FileOrder order = FileOrder.of(node, scope, input, file, recordsLeft(), feeder);
        Function<Step, Receiver> passOn = step -> receiver(0, step);
        MeteredInput metered = uploads.meter(input);
        ReadContext context = new ReadContext(metered, file, scope.resources(scope.warningsAbout(input.name())),
                scope.liveOutput());
        try (FormatReader reader = FirstRecords.of(WholeFileReader.openIfNeeded(node, context), recordsLeft())) {
            long records = feed(reader, feeder, step -> order.receiver(step, passOn));
            reader.finish();
            order.finish(feeder, passOn);
            warningIfNoRecords = warningIfNoRecords.or(reader::warningIfNoRecords);
            keepCommon(reader.absences(), records > 0);
            metered.finish();
            scope.job().context().onFileRead().accept(node.name(), records);
            return records;
        }
    }

    /** A file that has records gives the better wording, since it can say what it has instead. */
    private void keepCommon(Map<String, String> ofFile, boolean hasRecords) {
        Map<String, String> earlier = Objects.requireNonNullElse(absences, ofFile);
        Map<String, String> common = new LinkedHashMap<>(hasRecords ? ofFile : earlier);
        common.keySet().retainAll((hasRecords ? earlier : ofFile).keySet());
        absences = common;
    }

    /** How many more a preview wants, if not all. */
    private OptionalLong recordsLeft() {
        OptionalLong wanted = scope.job().probe().map(probe -> probe.recordsToRead(node)).orElse(OptionalLong.empty());
        return wanted.isPresent() ? OptionalLong.of(wanted.getAsLong() - scope.tally().counts().in()) : wanted;
    }

    private static long feed(FormatReader reader, Feeder feeder, Function<Step, Receiver> receivers)
            throws IOException {
        if (reader instanceof ChunkedReader chunks) {
            feeder.read(chunks, receivers);
            return chunks.recordsCut();
        }
        CountingCursor rows = new CountingCursor(reader);
        feeder.read(new RowChunks(rows), receivers);
        return rows.lastRecord;
    }

    /** Goes by the rows' own numbers, since one record may give several rows. */
    private static final class CountingCursor implements RowCursor {
        private final RowCursor rows;
        private long lastRecord;

        CountingCursor(RowCursor rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Row next() throws IOException {
            try {
                Row row = rows.next();
                if (row != null) {
                    lastRecord = row.origin().row();
                }
                return row;
            } catch (RecordFailure failure) {
                lastRecord = Math.max(lastRecord, failure.origin().row());
                throw failure;
            }
        }
    }
}
