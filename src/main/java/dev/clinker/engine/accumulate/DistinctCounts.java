package dev.clinker.engine.accumulate;

import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyFilter;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.SpillSpace;
import dev.clinker.yaml.Items;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code count_distinct}: by a hash table or, for a group with too many different values, by an exchange. */
final class DistinctCounts extends Bags {
    private static final KeyHash HASHES = new KeyHash(new SecureRandom());
    private static final int LEAST_ROOM = 32 * 1024;
    private static final int BLOCKS_OF_A_BUFFER = 8;

    DistinctCounts(AggregateCall call, @Nullable SpillSpace space) {
        super(call, space, false);
    }

    @Override
    Value resultOf(Supplier<Items> items) {
        KeyTable seen = new KeyTable();
        Items item = items.get();
        while (item.advance()) {
            seen.add(item.bytes, item.keyStart, item.keyEnd, HASHES.of(item.bytes, item.keyStart, item.keyEnd));
            if (space != null && seen.byteSize() > Math.max(LEAST_ROOM, space.memory().limit() / 2)) {
                return new IntValue(countByExchange(items.get(), space));
            }
        }
        return new IntValue(seen.size());
    }

    private static long countByExchange(Items item, SpillSpace space) {
        Exchange exchange = new Exchange(space, Partitions.countFor(space, 1));
        PartitionBuffer keys = exchange.newBuffer(new ByteBuilder());
        while (item.advance()) {
            keys.begin().append(item.bytes, item.keyStart, item.keyEnd);
            keys.endKey();
            keys.end();
            if (keys.byteSize() >= BLOCKS_OF_A_BUFFER * space.blockSize()) {
                exchange.add(keys);
            }
        }
        exchange.add(keys);
        try (Answers answer = exchange.answer(KeyFilter.REPEATED)) {
            long firsts = 0;
            while (answer.advance()) {
                firsts += answer.payloadEnd() == answer.payloadStart() ? 1 : 0;
            }
            return firsts;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }
}
