package dev.clinker.plan.graph;

import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One of the two nodes around the combine that a {@code lookup} of an {@link Editing} is lowered to.
 *
 * <p>The {@link Side#KEYS} node gives a row for each key in a message, and after those one with no key that holds the
 * message's row. The combine adds a column that is null on a miss, and the columns that the rule reads. The
 * {@link Side#MATCHES} node gives the message's row again, with its matches in one more hidden column: an array with
 * the key and those columns for each.
 *
 * @param editing with the rules up to and with the one that looks up
 */
public record LookupNode(String name, Span span, Port input, Side side, Editing editing, Schema schema)
        implements
            PlanNode {

    /** Where it stands. */
    public enum Side {
        KEYS,
        MATCHES
    }

    public Editing.Lookup lookup() {
        return Objects.requireNonNull(editing.rules().getLast().lookup());
    }

    @Override
    public String type() {
        return "lookup";
    }

    @Override
    public List<Port> inputs() {
        return List.of(input);
    }

    @Override
    public Stream<Reads> reads() {
        return side == Side.KEYS ? editing.reads() : Stream.empty();
    }
}
