package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.SegmentPath.SegmentPattern;
import dev.clinker.format.edi.scope.ScopeRules.Start;
import dev.clinker.format.edi.scope.SegmentRoles.Role;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the segments of one block have said so far for each column. */
final class BlockColumns {
    /** About what a value takes beyond its text. */
    private static final int VALUE_BYTES = 16;

    /** In place of a number of anchors: no further segment can change the column. */
    private static final int FINAL = -1;

    private final List<RowPlan.Wanted> columns;
    private final PathCoverage sightings;
    private final Value[] values;
    private final int[] anchorsFound;
    private long previousId;
    private long bytes;

    BlockColumns(List<RowPlan.Wanted> columns, PathCoverage sightings) {
        this.columns = columns;
        this.sightings = sightings;
        this.values = new Value[columns.size()];
        this.anchorsFound = new int[columns.size()];
        Arrays.fill(values, GatheredValues.OPEN);
    }

    /**
     * Takes in a segment of the block.
     *
     * @param room how many more bytes may be kept; past that, no more values are
     * @return how many more are kept now
     */
    long add(Segment segment, Role role, Start start, long room) {
        long before = bytes;
        for (int column : role.columns) {
            if (anchorsFound[column] != FINAL) {
                offer(column, segment, start, before + room);
            }
        }
        previousId = segment.id();
        return bytes - before;
    }

    /** Ends the searches that are under way, but for those anchored at the segment with this id. */
    void endSearchesExcept(String anchor) {
        for (int column = 0; column < anchorsFound.length; column++) {
            if (anchorsFound[column] > 0 && !columns.get(column).path().first().ids().contains(anchor)) {
                anchorsFound[column] = FINAL;
            }
        }
    }

    /** Whether no further segment can change these columns. */
    boolean areFinal(int[] some) {
        for (int column : some) {
            if (anchorsFound[column] != FINAL) {
                return false;
            }
        }
        return true;
    }

    /** Not a copy. */
    Value[] values() {
        return values;
    }

    long bytes() {
        return bytes;
    }

    private void offer(int column, Segment segment, Start start, long limit) {
        SegmentPath path = columns.get(column).path();
        int found = anchorsFound[column];
        if (path.endsAt(segment.id(), found)) {
            anchorsFound[column] = FINAL;
            return;
        }
        SegmentPattern sought = path.soughtAfter(found);
        try {
            if ((found == 0 && !start.admits(path)) || !sought.hasId(segment.id()) || !sought.filter().test(segment)) {
                return;
            }
            if (found < path.anchors().size()) {
                anchorsFound[column]++;
                values[column] = Value.NULL;
            } else {
                sightings.found(column);
                take(column, segment, limit);
            }
        } catch (RecordFailure failure) {
            fail(column, segment, failure);
        }
    }

    private void take(int column, Segment segment, long limit) {
        RowPlan.Wanted wanted = columns.get(column);
        Selector selector = wanted.path().selector();
        if (wanted.taking() == RowPlan.Taking.FIRST) {
            values[column] = keep(selector.first(segment));
            anchorsFound[column] = FINAL;
        } else if (wanted.taking() == RowPlan.Taking.ADJACENT && values[column] instanceof ArrayValue
                && previousId != segment.id()) {
            anchorsFound[column] = FINAL;
        } else {
            ArrayValue array = values[column] instanceof ArrayValue begun ? begun : new ArrayValue(new ArrayList<>());
            values[column] = array;
            selector.anyValue(segment, value -> {
                array.items().add(keep(value));
                return bytes > limit;
            });
        }
    }

    private void fail(int column, Segment segment, RecordFailure failure) {
        values[column] = GatheredValues.failed(failure, segment);
        anchorsFound[column] = FINAL;
        bytes += segment.end() - segment.start();
    }

    private Value keep(Value value) {
        bytes += VALUE_BYTES;
        if (value instanceof StringValue text) {
            bytes += text.byteLength();
            return text.detached();
        }
        return value;
    }
}
