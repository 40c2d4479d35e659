package dev.clinker.engine.build;

import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.format.OutputBlocks;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together one message after another: cuts its rows into blocks, and hands their values to the format. */
final class MessageAssembler {
    private static final Value ZERO = new IntValue(0);

    private final Building building;
    private final MessageWriter writer;
    private final MessageBody body;
    private final BlockValues envelope;
    private final Level[] levels;
    private final boolean countsLoops;
    private final boolean countsLines;
    /** What a preview shows of the message: for each row, the values of the blocks around it. */
    private final @Nullable List<Row> shown;
    private final int mostShown;
    private Value[] envelopeValues = {};
    private Value loops = ZERO;
    private long lines;
    private boolean countingLines;
    private Row atHand = Row.of();

    /** @param mostShown how many rows of each message to keep for a preview */
    MessageAssembler(Building building, MessageWriter writer, NodeScope scope, int mostShown) {
        this.building = building;
        this.writer = writer;
        this.body = new MessageBody(scope.spill());
        this.envelope = new BlockValues(building.envelope(), variable -> ZERO, scope);
        this.levels = IntStream.range(0, building.levels().size()).mapToObj(number -> new Level(number, scope))
                .toArray(Level[]::new);
        this.countsLoops = building.uses(BlockVariable.HL_COUNT);
        this.countsLines = building.uses(BlockVariable.LINES);
        this.shown = mostShown == 0 ? null : new ArrayList<>();
        this.mostShown = mostShown;
    }

    static boolean areNull(List<KeyColumn> keys, Row row) {
        for (KeyColumn key : keys) {
            if (!(row.get(key.position()) instanceof NullValue)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Gives the message's body, for the writer to commit. It is valid until the next call.
     *
     * @throws RecordFailure if the message fails; it then takes no numbers
     */
    MessageWriter.Body assemble(BlockRows rows, Start start) {
        atHand = rows.first();
        envelopeValues = envelope.evaluate(atHand, false);
        writer.begin(start, envelopeValues, atHand.origin());
        loops = countsLoops ? new IntValue(countLoops(rows)) : ZERO;
        if (countsLines) {
            lines = 0;
            walk(rows, start, true);
        }
        walk(rows, start, false);
        for (Level level : levels) {
            level.committedSerial = level.serial;
        }
        return body;
    }

    /** After a failure, the row that caused it, or else the first of its block. */
    Row culprit() {
        return atHand;
    }

    List<Row> shown() {
        return shown == null ? List.of() : shown;
    }

    private void walk(BlockRows rows, Start start, boolean onlyCounting) {
        countingLines = onlyCounting;
        body.clear();
        if (shown != null) {
            shown.clear();
        }
        for (Level level : levels) {
            level.serial = start == Start.FILE ? 0 : level.committedSerial;
            level.rows.clear();
        }
        Level message = levels[OutputBlocks.MESSAGE];
        message.group(rows, message.serial + 1);
    }

    private long countLoops(BlockRows rows) {
        long[] count = {0};
        rows.forEach(row -> {
            for (Level level : levels) {
                if (level.isHierarchical && level.isOpenedBy(row) && !level.isAbsentIn(row)) {
                    count[0]++;
                }
            }
        });
        return count[0];
    }

    private void show(List<Row> table, Row row) {
        Stream<Value> ofLevels = Stream.of(levels).flatMap(level -> level.isAbsentIn(row)
                ? Collections.nCopies(level.width, Value.NULL).stream()
                : Stream.of(level.current));
        table.add(row.withValues(Stream.concat(Stream.of(envelopeValues), ofLevels).toArray(Value[]::new)));
    }

    /** One level, with the state of its open block. */
    private final class Level {
        private final int depth;
        private final int width;
        private final List<KeyColumn> keys;
        private final boolean isLast;
        private final boolean isHierarchical;
        private final boolean countsBlocks;
        private final BlockValues values;
        private final BlockRows rows;
        private Value[] current = {};
        private long number;
        private long serial;
        private long committedSerial;
        private long blocks;
        /** How many of its blocks have been opened so far. */
        private long opened;

        Level(int depth, NodeScope scope) {
            Building.Level planned = building.levels().get(depth);
            this.depth = depth;
            this.width = planned.assignments().size();
            this.keys = planned.keys();
            this.isLast = depth == building.levels().size() - 1;
            this.isHierarchical = building.format().isHierarchical(depth);
            this.countsBlocks = !isLast && planned.assignments().stream()
                    .anyMatch(assignment -> assignment.expression().variables().contains(BlockVariable.BLOCKS));
            this.values = new BlockValues(planned.assignments(), this::variable, scope);
            this.rows = new BlockRows(scope.spill());
        }

        boolean isOpenedBy(Row row) {
            return OrderedRows.tierOpenedBy(row) <= BlockOrder.MESSAGE + depth;
        }

        boolean isAbsentIn(Row row) {
            return depth != OutputBlocks.MESSAGE && !keys.isEmpty() && areNull(keys, row);
        }

        /** Writes a block of any number of rows. */
        void group(BlockRows all, long place) {
            values.start(all.first());
            blocks = 0;
            all.forEach(this::take);
            open(all.first(), place);
            if (!isLast) {
                levels[depth + 1].cut(all, this);
            }
            close(all.first());
        }

        /** Writes this level's blocks among the rows of the block {@code around}. */
        private void cut(BlockRows all, Level around) {
            if (isLast) {
                all.forEach(row -> {
                    open(row, ++around.opened);
                    close(row);
                });
                return;
            }
            all.forEach(row -> {
                if (isOpenedBy(row) && !rows.isEmpty()) {
                    writeRows(around);
                }
                rows.add(row);
            });
            writeRows(around);
        }

        private void writeRows(Level around) {
            if (isAbsentIn(rows.first())) {
                levels[depth + 1].cut(rows, around);
            } else {
                group(rows, ++around.opened);
            }
            rows.clear();
        }

        private void take(Row row) {
            atHand = row;
            values.add(row);
            if (countsBlocks) {
                int inner = depth + 1;
                while (levels[inner].isAbsentIn(row)) {
                    inner++;
                }
                blocks += levels[inner].isOpenedBy(row) ? 1 : 0;
            }
        }

        private void open(Row row, long place) {
            atHand = row;
            number = place;
            serial++;
            opened = 0;
            current = values.evaluate(row, countingLines);
            if (countingLines) {
                lines += building.format().linesOf(depth, current);
                return;
            }
            writer.open(depth, current, body.end());
            if (isLast && shown != null && shown.size() < mostShown) {
                show(shown, row);
            }
        }

        private void close(Row row) {
            atHand = row;
            if (!countingLines) {
                writer.close(depth, current, body.end());
            }
        }

        private Value variable(BlockVariable variable) {
            return switch (variable) {
                case NUMBER -> new IntValue(number);
                case SERIAL -> new IntValue(serial);
                case BLOCKS -> new IntValue(blocks);
                case HL_COUNT -> loops;
                case LINES -> new IntValue(lines);
            };
        }
    }

    /** The text of one message, which waits until the message is known to be sound. A long one goes to a spool. */
    private static final class MessageBody implements MessageWriter.Body {
        private final SpillSpace space;
        private final int mostHeld;
        private final ByteBuilder end = new ByteBuilder();
        private @Nullable Spool start;

        MessageBody(SpillSpace space) {
            this.space = space;
            this.mostHeld = space.blockSize();
        }

        /** For one call of the writer to append to. */
        ByteBuilder end() {
            if (end.length() > mostHeld) {
                start = start == null ? space.newSpool() : start;
                start.add(end.array(), 0, end.length());
                end.setLength(0);
            }
            return end;
        }

        void clear() {
            end.setLength(0);
            if (start != null) {
                start.close();
                start = null;
            }
        }

        @Override
        public void copyTo(MessageWriter.Sink sink) throws IOException {
            if (start != null) {
                PayloadCursor pieces = start.payloads();
                while (pieces.advance()) {
                    sink.write(pieces.bytes(), pieces.payloadStart(), pieces.payloadEnd());
                }
            }
            sink.write(end.array(), 0, end.length());
        }
    }
}
