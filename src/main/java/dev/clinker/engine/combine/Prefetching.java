package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Foreseeing;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyField;
import java.util.Comparator;
import java.util.List;

/** A receiver that probes an index, with the entries that its next rows need fetched all at once. */
final class Prefetching extends Forwarding implements Foreseeing {
    private final Index index;
    private final KeyEncoder keys;
    private final ByteBuilder key = new ByteBuilder();
    private long[] hashes = {};

    /** See {@link Index#fetch}. */
    long fetched;

    private Prefetching(Receiver probing, Index index, KeyEncoder keys) {
        super(probing);
        this.index = index;
        this.keys = keys;
    }

    /**
     * Leaves the receiver as it is unless the key is of plain columns, which can be read twice with no effect.
     *
     * @param offset where its rows start in a joined row
     */
    static Receiver around(Receiver probing, JoinStep join, Index index, int offset) {
        int equalities = join.equalityCount();
        List<KeyField> fields = join.probing().stream()
                .filter(part -> part.role() == JoinStep.Role.OPERAND && part.lookup() < equalities)
                .filter(part -> part.expression().column().isPresent())
                .sorted(Comparator.comparingInt(JoinStep.Part::lookup))
                .map(part -> KeyField.ascending(part.expression().column().getAsInt() - offset,
                        join.lookups().get(part.lookup()).kind()))
                .toList();
        return fields.isEmpty() || fields.size() < equalities
                ? probing
                : new Prefetching(probing, index, new KeyEncoder(fields));
    }

    @Override
    public void foresee(List<Row> rows) {
        if (hashes.length < rows.size()) {
            hashes = new long[rows.size()];
        }
        try {
            for (int i = 0; i < rows.size(); i++) {
                key.setLength(0);
                keys.append(key, rows.get(i).values());
                hashes[i] = index.hashOf(key);
            }
        } catch (RecordFailure metAgainByTheProbe) {
            return;
        } finally {
            key.clear();
        }
        fetched += index.fetch(hashes, rows.size());
    }
}
