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
import dev.clinker.format.SplittableReader;
import dev.clinker.format.SplittableReader.Split;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a source's files one after another. */
public final class SourceOperator implements Operator {
    private static final int COUNTED_BYTES = 256 * 1024;

    private final SourceNode node;
    private final NodeScope scope;
    private final Uploads uploads;
    private final GroupTagger tagger;
    private Optional<String> warningIfNoRecords = Optional.empty();
    /** Those of every file so far; null before the first. */
    private @Nullable Map<String, String> absences;
    private long records;

    /**
     * What reading a file, or a split of it, has shown.
     *
     * @param records of the file, up to where the reading ended
     * @param ofSplit the encoded {@link SplittableReader#summary}; null if the whole file was read
     */
    public record Reading(long records, @Nullable String warningIfNoRecords, Map<String, String> absences,
            byte @Nullable [] ofSplit) {}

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
        for (Input input : scope.job().bound().files(node)) {
            if (recordsLeft().equals(OptionalLong.of(0))) {
                break;
            }
            note(read(input, uploads.register(node, input, records), null, feeder));
        }
        finish(feeder);
    }

    /** Emits the records of a file, or of just one split. */
    public Reading read(Input input, SourceFile file, @Nullable Split split, Feeder feeder) throws IOException {
        return inFile(input, () -> {
            FileOrder order = FileOrder.of(node, scope, input, file, recordsLeft(), feeder);
            Function<Step, Receiver> passOn = step -> receiver(0, step);
            MeteredInput metered = uploads.meter(input);
            try (FormatReader reader = FirstRecords.of(open(metered, file, split, scope.warningsAbout(input.name())),
                    recordsLeft())) {
                long count = feed(reader, feeder::read, step -> order.receiver(step, passOn));
                if (split != null) {
                    return new Reading(count, null, Map.of(),
                            ValueEncoder.toBytes(((SplittableReader) reader).summary()));
                }
                Reading reading = finished(reader, count);
                order.finish(feeder, passOn);
                metered.finish();
                return reading;
            }
        });
    }

    /** How many records a file has up to the end of a split. Nothing is emitted, and a fault is left to the reading. */
    public long count(Input input, @Nullable Split split) throws IOException {
        try (FormatReader reader = open(input, SourceFile.NONE, split, Warnings.NONE)) {
            return feed(reader, (chunks, none) -> {
                while (chunks.skipChunk(COUNTED_BYTES)) {
                    scope.job().control().checkpoint();
                }
            }, this::emitting);
        } catch (BadFile | LimitExceeded leftToTheReading) {
            return 0;
        }
    }

    /** Empty if the file must be read whole, as it is if its top has a fault. */
    public Optional<SplittableReader.Splitter> splitter(Input input, long splitBytes) throws IOException {
        try (FormatReader reader = open(input, SourceFile.NONE, null, Warnings.NONE)) {
            return reader instanceof SplittableReader splittable ? splittable.splitter(splitBytes) : Optional.empty();
        } catch (BadFile | LimitExceeded leftToTheReading) {
            return Optional.empty();
        }
    }

    public SplittableReader.Extent scan(Input input, SplittableReader.Scan scan) throws IOException {
        try (FormatReader reader = open(input, SourceFile.NONE, null, Warnings.NONE)) {
            return ((SplittableReader) reader).scan(scan);
        }
    }

    /** On the server: takes what tasks have found in the next file, which is one reading or one for each split. */
    public void absorb(Input input, SourceFile file, List<Reading> readings) throws IOException {
        if (readings.getFirst().ofSplit() == null) {
            note(readings.getFirst());
            return;
        }
        note(inFile(input, () -> {
            // The tasks have given the warnings about the file's top.
            AtomicBoolean isOpen = new AtomicBoolean();
            Warnings warnings = scope.warningsAbout(input.name());
            try (FormatReader reader = open(input, file, null,
                    (cause, message) -> (isOpen.get() ? warnings : Warnings.NONE).once(cause, message))) {
                isOpen.set(true);
                readings.forEach(split -> ((SplittableReader) reader)
                        .absorb(new ValueDecoder(Objects.requireNonNull(split.ofSplit()), 0).read()));
                return finished(reader, readings.getLast().records());
            }
        }));
    }

    /** After the last file. */
    public void finish(Feeder feeder) throws IOException {
        tagger.finish(feeder);
        if (records == 0) {
            warningIfNoRecords.ifPresent(scope::warn);
        } else if (absences != null) {
            absences.values().forEach(scope::warn);
        }
    }

    private FormatReader open(Input input, SourceFile file, @Nullable Split split, Warnings warnings)
            throws IOException {
        FormatReader reader = WholeFileReader.openIfNeeded(node,
                new ReadContext(input, file, scope.resources(warnings), scope.liveOutput()));
        try {
            if (split != null) {
                ((SplittableReader) reader).turnTo(split);
            }
            return reader;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(reader);
            throw failure;
        }
    }

    private Reading inFile(Input input, IOSupplier<Reading> reading) throws IOException {
        try {
            return reading.get();
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(node, fault).inFile(input.name());
        }
    }

    private static Reading finished(FormatReader reader, long count) throws IOException {
        reader.finish();
        return new Reading(count, reader.warningIfNoRecords().orElse(null), reader.absences(), null);
    }

    private void note(Reading file) {
        records += file.records();
        warningIfNoRecords = warningIfNoRecords.or(() -> Optional.ofNullable(file.warningIfNoRecords()));
        keepCommon(file.absences(), file.records() > 0);
        scope.job().context().onFileRead().accept(node.name(), file.records());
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

    /** Gives the number of the last record. */
    private static long feed(FormatReader reader, IOBiConsumer<ChunkSource, Function<Step, Receiver>> feeder,
            Function<Step, Receiver> receivers) throws IOException {
        if (reader instanceof ChunkedReader chunks) {
            feeder.accept(chunks, receivers);
            return chunks.recordsCut();
        }
        CountingCursor rows = new CountingCursor(reader);
        feeder.accept(new RowChunks(rows), receivers);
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
