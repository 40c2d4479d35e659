package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Cutter;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Spooling;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.SpooledChunk;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gets every driver record's candidates from one input on disk. A record's key goes to the one zone that can hold it,
 * and each zone answers its keys in order. So a note of where each key went restores the driver's order, with no sort.
 */
final class Fetch {
    /** An answer is most often several times as long as its key. */
    private static final int GROWTH_OF_A_KEY = 8;

    private final Zones zones;
    private final SpillSpace space;
    private final int zoneCount;
    /** For each driver record, the number of a zone, or {@link #zoneCount} for none. A payload holds many. */
    private final Spool routes;
    private final Partitions keys;
    private final List<Spool> answers;

    Fetch(Zones zones, SpillSpace space) {
        this.zones = zones;
        this.space = space;
        this.zoneCount = zones.inKeyOrder().size();
        this.routes = space.newSpoolOnDisk();
        this.keys = new Partitions(space, Stream.generate(space::newSpoolOnDisk).limit(zoneCount).toList());
        this.answers = Stream.generate(space::newSpoolOnDisk).limit(zoneCount).toList();
    }

    int zoneCount() {
        return zoneCount;
    }

    Requests newRequests(Matcher matcher) {
        return new Requests(matcher);
    }

    /** Once all requests are committed. */
    void visitZones(Feeder feeder, MemoryBudget.Reservation memory) throws IOException {
        for (int number = 0; number < zoneCount; number++) {
            Zone zone = zones.inKeyOrder().get(number);
            try (Spool asked = keys.spools().get(number); memory) {
                if (!asked.isEmpty()) {
                    memory.tryReserve(zone.indexBytes());
                    answer(asked.chunks(), zone.toIndex(), answers.get(number), feeder);
                }
            }
            zone.close();
        }
    }

    /** Once the zones are visited. */
    Answers answers(int blockBytes) {
        return new Answers(blockBytes);
    }

    void close() {
        zones.close();
        routes.close();
        answers.forEach(Spool::close);
    }

    private void answer(Spool.Reader asked, Index index, Spool out, Feeder feeder) throws IOException {
        Cutter<Answering.Keys> chunks = targetBytes -> {
            SpooledChunk chunk = asked.nextChunk(Math.ceilDiv(targetBytes, GROWTH_OF_A_KEY));
            return chunk == null ? null : new Answering.Keys(chunk);
        };
        feeder.feedWhole(chunks,
                (chunk, step) -> new Answering(chunk, index, space.keyHash(), new Spooling(step, space, out)));
    }

    /** The keys of one chunk's driver records. */
    final class Requests {
        private final Matcher matcher;
        private final ByteBuilder chosen = new ByteBuilder();
        private Partitions.Buffer dealt = keys.newBuffer();

        private Requests(Matcher matcher) {
            this.matcher = matcher;
        }

        /** Gives about the bytes that it added. */
        int add(Row probe) {
            ByteBuilder key = matcher.probe().key();
            int zone = canMatch(probe) ? zones.firstNotEndingBefore(key) : zoneCount;
            ValueEncoder.writeLong(chosen, zone);
            if (zone == zoneCount) {
                return 1;
            }
            dealt.part(zone).add(key.array(), 0, key.length());
            return key.length() + Long.BYTES;
        }

        void commit() {
            if (chosen.length() > 0) {
                routes.add(chosen.array(), 0, chosen.length());
                keys.add(dealt);
                chosen.clear();
                dealt = keys.newBuffer();
            }
        }

        private boolean canMatch(Row probe) {
            try {
                return matcher.aim(probe);
            } catch (RecordFailure metAgainByTheJoin) {
                return false;
            }
        }
    }

    /** Each driver record's answer in turn. Belongs to the job's thread. */
    final class Answers {
        private final PayloadCursor routePayloads = routes.payloads();
        private final ValueDecoder route = new ValueDecoder(new byte[0], 0);
        private final PayloadCursor[] ofZone;

        private Answers(int blockBytes) {
            this.ofZone = answers.stream().map(spool -> spool.payloads(blockBytes)).toArray(PayloadCursor[]::new);
        }

        /** Adds one payload, which is empty if the record has no candidate. */
        void copyNext(RowBuffer out) {
            if (route.position() == routePayloads.payloadEnd()) {
                step(routePayloads);
                route.moveTo(routePayloads.bytes(), routePayloads.payloadStart());
            }
            int zone = (int) route.readLong();
            if (zone == zoneCount) {
                out.add(routePayloads.bytes(), 0, 0);
            } else {
                PayloadCursor answer = step(ofZone[zone]);
                out.add(answer.bytes(), answer.payloadStart(), answer.payloadEnd());
            }
        }

        private static PayloadCursor step(PayloadCursor cursor) {
            if (!cursor.advance()) {
                throw new IllegalStateException("a driver record has no answer");
            }
            return cursor;
        }
    }
}
