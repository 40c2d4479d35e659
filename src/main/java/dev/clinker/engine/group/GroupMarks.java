package dev.clinker.engine.group;

import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The marks of one partition's rows. They are found group by group, and given back in the order that the rows came. */
public sealed interface GroupMarks {
    /**
     * Sets neighbouring marks of one row, past its own and its group's; one that is never set is null. If the
     * partition fits, the row must have been added, and its group not yet ended.
     */
    void set(long index, int firstMark, Value... marks);

    /** Takes the next row of the group at hand. */
    void add(long index, Value[] own);

    void endGroup(Value[] shared);

    /** Each row's marks, as one answer. */
    void writeTo(AnswerWriter answers) throws IOException;

    /** @param width how many marks each row has */
    static GroupMarks of(Exchange.Work work, int width) {
        return work.fits() ? new InMemory((int) work.requests().count(), width) : new Spilling(work.space(), width);
    }

    private static void write(ByteBuilder answer, @Nullable Value[] marks) {
        for (Value mark : marks) {
            ValueEncoder.write(answer, mark == null ? Value.NULL : mark);
        }
    }

    /** For a partition that fits. A group's marks are encoded as it ends, while they are still in the cache. */
    final class InMemory implements GroupMarks {
        private final int width;
        private final ByteBuilder encoded = new ByteBuilder();
        /** By index: a row's number in its group, from 1, while that is at hand, and then the slice of its marks. */
        private final long[] found;
        private final List<@Nullable Value[]> members = new ArrayList<>();
        private int[] indexes = new int[1];
        private int ownCount;

        private InMemory(int rows, int width) {
            this.width = width;
            this.found = new long[rows];
        }

        @Override
        public void set(long index, int firstMark, Value... values) {
            System.arraycopy(values, 0, marksOf((int) index), firstMark, values.length);
        }

        @Override
        public void add(long index, Value[] own) {
            set(index, 0, own);
            ownCount = own.length;
        }

        private @Nullable Value[] marksOf(int index) {
            if (found[index] == 0) {
                if (members.size() == indexes.length) {
                    indexes = Arrays.copyOf(indexes, 2 * indexes.length);
                }
                indexes[members.size()] = index;
                members.add(new Value[width]);
                found[index] = members.size();
            }
            return members.get((int) found[index] - 1);
        }

        @Override
        public void endGroup(Value[] shared) {
            for (int member = 0; member < members.size(); member++) {
                int start = encoded.length();
                for (int mark = 0; mark < shared.length; mark++) {
                    members.get(member)[ownCount + mark] = shared[mark];
                }
                write(encoded, members.get(member));
                found[indexes[member]] = Vector.slice(start, encoded.length());
            }
            members.clear();
        }

        @Override
        public void writeTo(AnswerWriter answers) {
            for (long slice : found) {
                answers.add(encoded.array(), Vector.start(slice), Vector.end(slice));
            }
        }
    }

    /** For one group of any size: a sort by index brings each row's marks together. */
    final class Spilling implements GroupMarks {
        private final int width;
        private final SortWriter byIndex;
        private final ByteBuilder key = new ByteBuilder();
        private final ByteBuilder payload = new ByteBuilder();
        private Value @Nullable [] shared;
        private int ownCount;

        private Spilling(SpillSpace space, int width) {
            this.width = width;
            this.byIndex = new SortWriter(space);
        }

        @Override
        public void set(long index, int firstMark, Value... values) {
            key.setLength(0);
            KeyEncoder.appendLong(key, index);
            payload.setLength(0);
            ValueEncoder.writeLong(payload, firstMark);
            ValueEncoder.writeAll(payload, values);
            byIndex.add(key, payload);
        }

        @Override
        public void add(long index, Value[] own) {
            if (shared != null) {
                throw new IllegalStateException("two keys have the same 64-bit hash");
            }
            set(index, 0, own);
            ownCount = own.length;
        }

        @Override
        public void endGroup(Value[] ofGroup) {
            shared = ofGroup;
        }

        @Override
        public void writeTo(AnswerWriter answers) {
            Value[] ofGroup = Objects.requireNonNull(shared);
            @Nullable
            Value[] marks = new Value[width];
            SortCursor sorted = byIndex.sorted();
            boolean more = sorted.advance();
            while (more) {
                Arrays.fill(marks, null);
                System.arraycopy(ofGroup, 0, marks, ownCount, ofGroup.length);
                do {
                    ValueDecoder in = new ValueDecoder(sorted.bytes(), sorted.keyEnd());
                    int firstMark = (int) in.readLong();
                    Value[] values = in.readAll();
                    System.arraycopy(values, 0, marks, firstMark, values.length);
                    more = sorted.advance();
                } while (more && !sorted.startsKey());
                write(answers.begin(), marks);
                answers.end();
            }
        }
    }
}
