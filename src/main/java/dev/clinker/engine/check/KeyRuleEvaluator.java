package dev.clinker.engine.check;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.spill.Answers;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyFilter;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Judges {@code unique}, and {@code values} with {@code in}. An exchange picks out the records that break the rule. */
final class KeyRuleEvaluator implements RuleEvaluator {
    private static final int EXAMPLES = 10;
    private static final int LONGEST_EXAMPLE = 200;

    private final CheckNode node;
    private final CheckNode.Key judged;
    private final CheckNode.@Nullable Key known;
    private final Kind[] kinds;
    private final Partitions table;
    private final Exchange exchange;
    private final Map<Integer, String> fileNames = new ConcurrentHashMap<>();
    /** The first records that break the rule, by their places or, if they have none, in the order found. */
    private final NavigableMap<Long, CheckResult.Example> examples = new TreeMap<>();
    private long failures;

    /** @param known where each key must be found; null if the keys must be unique */
    KeyRuleEvaluator(CheckNode node, CheckNode.Key judged, CheckNode.@Nullable Key known, SpillSpace space,
            int partitions) {
        this.node = node;
        this.judged = judged;
        this.known = known;
        this.kinds = CheckNode.commonKinds(judged, known == null ? judged : known).toArray(Kind[]::new);
        this.table = new Partitions(space, partitions);
        this.exchange = known == null ? new Exchange(space, partitions) : new Exchange(space, table);
    }

    @Override
    public Stream<BatchReceiver> receivers(int input, Step step) {
        Stream.Builder<BatchReceiver> writers = Stream.builder();
        if (judged.input() == input) {
            writers.add(new KeyWriter(step, judged, true));
        }
        if (known != null && known.input() == input) {
            writers.add(new KeyWriter(step, known, false));
        }
        return writers.build();
    }

    /** For the records of just one of its keys. */
    BatchReceiver receiver(CheckNode.KeyUse use, Step step) {
        return new KeyWriter(step, use.key(), use.judged());
    }

    @Override
    public Value summary() throws IOException {
        findFailures();
        List<Value> parts = new ArrayList<>(List.of(new IntValue(failures)));
        examples.forEach((place, example) -> parts.addAll(List.of(new IntValue(place), RuleEvaluator.pack(example))));
        return new ArrayValue(parts);
    }

    @Override
    public void absorb(Value summary) {
        List<Value> parts = ((ArrayValue) summary).items();
        failures += ((IntValue) parts.getFirst()).value();
        for (int at = 1; at < parts.size(); at += 2) {
            examples.put(((IntValue) parts.get(at)).value(), RuleEvaluator.unpack(parts.get(at + 1)));
            if (examples.size() > EXAMPLES) {
                examples.pollLastEntry();
            }
        }
    }

    @Override
    public Optional<Breach> breach() throws IOException {
        findFailures();
        if (failures == 0) {
            return Optional.empty();
        }
        String subject = failures == 1 ? "1 record has" : failures + " records have";
        String fault = known == null
                ? "the same %s as an earlier one".formatted(names(judged))
                : "a %s that is not in %s".formatted(names(judged), names(known));
        CheckResult.Example first = examples.firstEntry().getValue();
        return Optional.of(new Breach(failures, List.copyOf(examples.values()),
                "%s %s, first `%s`%s".formatted(subject, fault, first.value(), RuleEvaluator.place(first))));
    }

    private void findFailures() throws IOException {
        try (Answers answer = exchange.answer(known == null ? KeyFilter.REPEATED : KeyFilter.NOT_IN_TABLE)) {
            while (answer.advance()) {
                if (answer.payloadEnd() > answer.payloadStart() && failures++ < EXAMPLES) {
                    ValueDecoder in = new ValueDecoder(answer.bytes(), answer.payloadStart() + 1);
                    long place = in.readLong();
                    examples.put(place == 0 ? failures : place, readExample(in));
                }
            }
        }
    }

    private String names(CheckNode.Key key) {
        return key.columns().stream().map(column -> node.qualifier(key.input()) + "." + column.name())
                .collect(Collectors.joining(", ", "`", "`"));
    }

    private void writeExample(ByteBuilder out, Origin origin, Vector[] key, int row) {
        SourceFile file = origin.file();
        if (file.exists() && !fileNames.containsKey(file.id())) {
            fileNames.put(file.id(), file.name());
        }
        ValueEncoder.writeLong(out, origin.place());
        ValueEncoder.writeLong(out, file.id());
        ValueEncoder.writeLong(out, origin.row());
        ValueEncoder.writeLong(out, origin.line());
        ValueEncoder.writeAll(out, key, row);
    }

    private CheckResult.Example readExample(ValueDecoder in) {
        String file = fileNames.get((int) in.readLong());
        long row = in.readLong();
        long line = in.readLong();
        String key = Stream.of(in.readAll())
                .map(value -> value instanceof NullValue ? "null" : ValueText.of(value))
                .collect(Collectors.joining(", "));
        return RuleEvaluator.example(file, row, line, StringUtils.abbreviate(key, LONGEST_EXAMPLE));
    }

    private final class KeyWriter implements BatchReceiver {
        private final Step step;
        private final CheckNode.Key key;
        private final boolean requests;
        private final PartitionBuffer buffer;

        /** @param requests whether its keys are judged, or go to the table */
        KeyWriter(Step step, CheckNode.Key key, boolean requests) {
            this.step = step;
            this.key = key;
            this.requests = requests;
            this.buffer = requests ? exchange.newBuffer(new ByteBuilder()) : table.newBuffer(new ByteBuilder());
        }

        @Override
        public void accept(Batch batch) {
            Vector[] columns = key.columns().stream().map(column -> batch.column(column.position()))
                    .toArray(Vector[]::new);
            step.forEachRow(batch, row -> {
                ByteBuilder out = buffer.begin();
                for (int i = 0; i < columns.length; i++) {
                    if (known != null && columns[i].isNull(row)) {
                        return;
                    }
                    KeyEncoder.append(out, columns[i], row, kinds[i]);
                }
                ByteBuilder payload = buffer.endKey();
                if (requests) {
                    writeExample(payload, batch.origins().get(row), columns, row);
                }
                step.buffered(buffer.end());
            });
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            buffer.seal();
        }

        @Override
        public void commit() {
            if (requests) {
                exchange.add(buffer);
            } else {
                table.add(buffer);
            }
        }
    }
}
