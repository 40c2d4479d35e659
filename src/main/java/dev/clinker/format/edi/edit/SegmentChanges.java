package dev.clinker.format.edi.edit;

import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** New text for some items of one segment. Everything else in it keeps its bytes. */
final class SegmentChanges {

    private static final Comparator<Change> IN_ORDER = Comparator.comparing(Change::address, Arrays::compare);

    private final Segment segment;
    private final Syntax syntax;
    private final List<Change> changes = new ArrayList<>();
    private final ByteBuilder out = new ByteBuilder(0);

    @SuppressWarnings("ArrayRecordComponent") // Never compared or shown.
    private record Change(int[] address, StringValue text, String path) {}

    SegmentChanges(Segment segment) {
        this.segment = segment;
        this.syntax = segment.syntax();
    }

    /**
     * @param address the numbers that lead to the item, which may lie past the segment's end
     * @param text as it is to be written
     * @param path to name in a failure
     */
    void add(int[] address, StringValue text, String path) {
        changes.add(new Change(address, text, path));
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    /** @throws RecordFailure if two changes overlap, or the message has no separator for one */
    Segment applied() {
        changes.sort(IN_ORDER);
        out.reserve(2 * (segment.end() - segment.start()));
        rewrite(0, segment.start(), segment.end(), changes);
        return new Segment(segment.id(), out.array(), 0, out.length(), syntax, 0);
    }

    /** Copies the item in {@code [from, to)}, to which the first {@code depth} numbers of each change lead. */
    private void rewrite(int depth, int from, int to, List<Change> inside) {
        Change first = inside.getFirst();
        if (first.address().length == depth) {
            if (inside.size() > 1) {
                throw failure(inside.get(1), "`" + first.path() + "` sets the same item; give each a rule of its own");
            }
            out.append(first.text());
        } else {
            // HL7's `""` stands for the whole item, so it cannot stay beside a new part.
            rewriteParts(depth,
                    depth > 0 && to - from == 2 && syntax.item(segment.bytes(), from, to) instanceof NullValue
                            ? to
                            : from,
                    to, inside);
        }
    }

    private void rewriteParts(int depth, int from, int to, List<Change> inside) {
        int separator = depth == 0 ? syntax.element() : syntax.innerSeparator(depth - 1);
        int start = from;
        int done = 0;
        for (int number = depth == 0 ? 0 : 1;; number++) {
            int end = syntax.find(segment.bytes(), start, to, separator);
            int next = done;
            while (next < inside.size() && inside.get(next).address()[depth] == number) {
                next++;
            }
            if (next == done) {
                out.append(segment.bytes(), start, end);
            } else {
                rewrite(depth + 1, start, end, inside.subList(done, next));
            }
            done = next;
            if (done == inside.size()) {
                out.append(segment.bytes(), end, to);
                return;
            }
            appendSeparator(separator, inside.get(done));
            start = Math.min(to, end + Syntax.width(separator));
        }
    }

    private void appendSeparator(int separator, Change before) {
        if (separator == Syntax.NONE) {
            throw failure(before, "the message declares no separator for such a part");
        }
        if (Syntax.width(separator) == 1) {
            out.append(separator);
        } else {
            out.append(Character.toString(separator));
        }
    }

    private static RecordFailure failure(Change change, String problem) {
        return new RecordFailure(Category.UNWRITABLE_RECORD, problem).inField(change.path());
    }
}
