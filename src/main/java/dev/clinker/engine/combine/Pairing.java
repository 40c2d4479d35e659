package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.RowDecoder;
import dev.clinker.spill.RowEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/**
 * The matching of {@code one_to_one}, for an {@link ExchangeJoin}: in their order, the driver's records each take the
 * first match that is left. A request is a <em>claim</em>: an {@link Entry} of the driver record's operands, whose
 * values are its key under {@code order_by} and, if there are tests, its joined row. It is answered with the candidate
 * it took.
 *
 * <p>A key with more entries than fit is paired in rounds. Each takes the best entries that are left and offers them to
 * all the claims that are still open. That gives the same pairs, since every claim prefers those to any later ones.
 */
final class Pairing implements Exchange.Processor {
    private static final int LEAST_ROOM = 32 * 1024;

    private final CombineNode node;
    private final NodeScope scope;
    private final BuildSide side;
    private final List<Relation> bounds;
    private final boolean hasTests;
    private final SortKeys orderBy;

    Pairing(CombineNode node, NodeScope scope, BuildSide side) {
        this.node = node;
        this.scope = scope;
        this.side = side;
        this.bounds = side.join().bounds();
        this.hasTests = !side.join().tests().isEmpty();
        this.orderBy = new SortKeys(node, node.choice().orderBy());
    }

    /** Makes the claims of one chunk. */
    final class Claims {
        private final SortKeys.Encoder orderKeys;
        private final ByteBuilder orderKey = new ByteBuilder();
        private final RowEncoder rows = scope.spill().codec().newEncoder();

        Claims(Step step) {
            this.orderKeys = orderBy.at(step);
        }

        void append(ByteBuilder out, Operands probe, Batch drivers, Batch joined, int row) {
            orderKey.setLength(0);
            orderKeys.append(orderKey, drivers, row);
            Entry.appendHead(out, probe, 0);
            ValueEncoder.writeLong(out, orderKey.length());
            out.append(orderKey.array(), 0, orderKey.length());
            if (hasTests) {
                rows.write(out, joined.row(row));
            }
        }
    }

    @Override
    public long memoryFor(long records, long bytes) {
        return RangeIndex.byteSize(bounds.size(), records, bytes);
    }

    @Override
    public void process(Exchange.Work work, AnswerWriter answers) {
        SortCursor taken = new Rounds(work).run();
        boolean more = taken.advance();
        for (long request = 0; request < work.requests().count(); request++) {
            ByteBuilder answer = answers.begin();
            if (more && KeyEncoder.readLong(taken.bytes(), taken.keyStart()) == request) {
                ValueEncoder.writeLong(answer, (long) taken.payloadEnd() - taken.payloadStart());
                answer.append(taken.bytes(), taken.payloadStart(), taken.payloadEnd());
                more = taken.advance();
            }
            answers.end();
        }
    }

    /** Some open claims, in the order that they choose. */
    private record Open(PayloadCursor claims, Runnable close) {}

    /** The work on one partition. */
    private final class Rounds {
        private final Exchange.Work work;
        private final SpillSpace space;
        private final JoinProbe probe;
        private final RowDecoder rows;
        private final Row blank;
        private final Entry entry = new Entry(bounds.size());
        private final Entry claim = new Entry(bounds.size());
        private final Partition.Cursor entries;
        private final Deque<Open> open = new ArrayDeque<>();
        /** The candidates that were taken, by the number of the request. */
        private final SortWriter taken;
        private final ByteBuilder key = new ByteBuilder();
        private final ByteBuilder payload = new ByteBuilder();
        private long unoffered;
        /** Of the entries of the round at hand. */
        private int untaken;

        Rounds(Exchange.Work work) {
            Partition table = Objects.requireNonNull(work.table());
            this.work = work;
            this.space = work.space();
            this.probe = new JoinProbe(side, StepEnvironment.silent(scope, null), space.keyHash());
            this.rows = space.codec().newDecoder();
            this.blank = Row.of(new Value[node.joined().width()]);
            this.entries = table.cursor();
            this.unoffered = table.count();
            this.taken = SortWriter.inLongRuns(space, space.newSort());
        }

        SortCursor run() {
            open.add(sortedClaims());
            while (unoffered > 0 && !open.isEmpty()) {
                offer(indexOfBest());
            }
            open.forEach(left -> left.close().run());
            return taken.sorted();
        }

        /** Each with the number of its request for its ordinal. */
        private Open sortedClaims() {
            ExternalSort sort = space.newSort();
            SortWriter writer = SortWriter.inLongRuns(space, sort);
            Partition.Cursor requests = work.requests().cursor();
            for (long request = 0; claim.advance(requests); request++) {
                ValueDecoder values = new ValueDecoder(claim.bytes(), claim.valuesStart());
                int length = (int) values.readLong();
                key.setLength(0);
                key.append(claim.bytes(), values.position(), values.position() + length);
                payload.setLength(0);
                claim.appendTo(payload, request);
                writer.add(key, payload);
            }
            return new Open(writer.sorted(), sort::close);
        }

        /** The entries come in the order that they are picked in. */
        private RangeIndex indexOfBest() {
            long room = work.fits()
                    ? JoinIndex.MAX_BYTES
                    : Math.clamp(space.memory().limit(), LEAST_ROOM, JoinIndex.MAX_BYTES);
            SortWriter writer = SortWriter.inLongRuns(space, space.newSort());
            long bytes = 0;
            for (untaken = 0; memoryFor(untaken, bytes) < room && entry.advance(entries); untaken++) {
                entry.copySortKeyTo(key);
                payload.setLength(0);
                writer.add(key, payload.append(entries.bytes(), entries.payloadStart(), entries.payloadEnd()));
                bytes += entry.byteSize();
            }
            unoffered -= untaken;
            return new RangeIndex(bounds, writer.sorted(), untaken, bytes, space.keyHash());
        }

        /** It stops when all entries are taken, and the claims that it has passed over go back in front. */
        private void offer(RangeIndex index) {
            RangeIndex.Found found = index.newCandidates(probe.probe());
            JoinProbe.Cursor matches = probe.over(found);
            Spool passedOver = space.newSpool();
            RowBuffer buffer = new RowBuffer(space.codec());
            while (untaken > 0 && nextClaim()) {
                if (!choose(matches, found) && unoffered > 0) {
                    claim.addTo(buffer);
                }
                if (buffer.byteSize() >= space.blockSize()) {
                    passedOver.add(buffer);
                    buffer.reset();
                }
            }
            passedOver.add(buffer);
            if (passedOver.isEmpty()) {
                passedOver.close();
            } else {
                open.addFirst(new Open(passedOver.payloads(), passedOver::close));
            }
        }

        private boolean nextClaim() {
            while (!open.isEmpty() && !claim.advance(open.getFirst().claims())) {
                open.removeFirst().close().run();
            }
            return !open.isEmpty();
        }

        /** Whether the claim at hand is answered. */
        private boolean choose(JoinProbe.Cursor matches, RangeIndex.Found found) {
            probe.probe().turnTo(claim);
            matches.start();
            try {
                if (!matches.advance(joinedRow())) {
                    return false;
                }
                found.remove();
                untaken--;
            } catch (RecordFailure metAgainByTheJoin) {
                // The candidate stays free. With it for an answer, the driver record fails in its turn.
            }
            key.setLength(0);
            KeyEncoder.appendLong(key, claim.ordinal());
            payload.setLength(0);
            found.appendTo(payload);
            taken.add(key, payload);
            return true;
        }

        private Row joinedRow() {
            if (!hasTests) {
                return blank;
            }
            ValueDecoder values = new ValueDecoder(claim.bytes(), claim.valuesStart());
            int orderKeyLength = (int) values.readLong();
            return rows.read(claim.bytes(), values.position() + orderKeyLength);
        }
    }
}
