package dev.clinker.format.nested;

import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.nested.BlockTree.Step;
import dev.clinker.format.text.Framing;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the documents of an XML or JSON output that has {@code set}. An element or object is started only when it
 * gets content, so one that stays empty leaves nothing.
 *
 * @param <N> what the format makes of an element or member
 */
public abstract class DocumentWriter<N> implements MessageWriter {
    private final List<BlockTree<N>> trees;
    private final TextOutput text;
    private final Framing framing;
    private final boolean preserveNulls;
    private final List<OpenBlock> blocks = new ArrayList<>();
    private final List<OpenNode<N>> nodes = new ArrayList<>();
    /** How many of the open nodes have been started. */
    private int started;
    /** Whether the innermost of those has content. */
    private boolean hasContent;
    private ParallelWritePlan.@Nullable Writer file;

    private record OpenNode<N>(N node, Value[] values) {}

    protected DocumentWriter(List<BlockTree<N>> trees, TextOutput text, Framing framing, boolean preserveNulls) {
        this.trees = trees;
        this.text = text;
        this.framing = framing;
        this.preserveNulls = preserveNulls;
    }

    /** Appends what opens a node that stands in {@code depth} others, and says whether that includes content. */
    protected abstract boolean start(N node, Value[] values, int depth, ByteBuilder out);

    /** Appends what comes before each piece of a node's content. */
    protected abstract void separate(boolean isFirst, ByteBuilder out);

    protected abstract void end(N node, boolean isEmpty, int depth, ByteBuilder out);

    /** Appends a node that has no inner ones, unless it is empty. Each piece follows a {@link #startContent}. */
    protected abstract void put(N node, Value[] values, ByteBuilder out);

    /** Whether a node is written even if it gets no content. */
    protected boolean standsAlone(N node, Value[] values) {
        return false;
    }

    /** Starts the nodes that have waited for content, and gives the depth of that content. */
    protected final int startContent(ByteBuilder out) {
        startWaiting(out);
        separate(!hasContent, out);
        hasContent = true;
        return started;
    }

    /** The value without whatever is empty, at any depth; null if nothing is left. */
    protected final @Nullable Value withoutEmpty(Value value) {
        if (value instanceof NullValue) {
            return preserveNulls ? value : null;
        }
        if (value instanceof ArrayValue array) {
            List<Value> items = array.items().stream().flatMap(item -> Stream.ofNullable(withoutEmpty(item))).toList();
            return items.isEmpty() ? null : new ArrayValue(items);
        }
        if (value instanceof MapValue map) {
            SequencedMap<String, Value> entries = new LinkedHashMap<>();
            map.entries().forEach((key, entry) -> entries.compute(key, (unused, none) -> withoutEmpty(entry)));
            return entries.isEmpty() ? null : new MapValue(entries);
        }
        return OutputBlocks.isEmpty(value) ? null : scalar(value);
    }

    /** A date-time as text with a {@code T}, as schemas want it; any other value as it is. */
    protected static Value scalar(Value value) {
        if (!(value instanceof DateTimeValue time)) {
            return value;
        }
        ByteBuilder spelled = new ByteBuilder();
        ValueText.appendDateTime(spelled, time, 'T');
        return spelled.toStringValue();
    }

    @Override
    public final void begin(Start start, Value[] envelope, Origin origin) {
        blocks.clear();
        nodes.clear();
        started = 0;
        hasContent = false;
    }

    @Override
    public final void open(int level, Value[] values, ByteBuilder body) {
        if (!blocks.isEmpty()) {
            OpenBlock around = blocks.getLast();
            around.runTo(around.tree.innerAt().getOrDefault(level, 0), body);
        }
        blocks.add(new OpenBlock(trees.get(level), values));
        enter(trees.get(level).self(), values, body);
    }

    @Override
    public final void close(int level, Value[] values, ByteBuilder body) {
        OpenBlock block = blocks.removeLast();
        block.runTo(block.tree.steps().size(), body);
        leave(body);
    }

    @Override
    public final void startFile(OutputStream out) throws IOException {
        file = text.openEncoded(out, framing);
    }

    @Override
    public final void commit(Body body) throws IOException {
        body.copyTo(Objects.requireNonNull(file)::writeEncoded);
    }

    @Override
    public final Optional<ControlNumbersUsed> endFile() throws IOException {
        Objects.requireNonNull(file).finish();
        return Optional.empty();
    }

    private void enter(N node, Value[] values, ByteBuilder out) {
        nodes.add(new OpenNode<>(node, values));
        if (nodes.size() == 1 || standsAlone(node, values)) {
            startWaiting(out);
        }
    }

    private void startWaiting(ByteBuilder out) {
        for (; started < nodes.size(); started++) {
            if (started > 0) {
                separate(!hasContent, out);
            }
            hasContent = start(nodes.get(started).node(), nodes.get(started).values(), started, out);
        }
    }

    private void leave(ByteBuilder out) {
        N node = nodes.removeLast().node();
        if (started > nodes.size()) {
            started--;
            end(node, !hasContent, started, out);
            hasContent = true;
        }
    }

    private final class OpenBlock {
        private final BlockTree<N> tree;
        private final Value[] values;
        private int next;

        OpenBlock(BlockTree<N> tree, Value[] values) {
            this.tree = tree;
            this.values = values;
        }

        void runTo(int end, ByteBuilder out) {
            for (; next < end; next++) {
                Step<N> step = tree.steps().get(next);
                switch (step.action()) {
                    case ENTER -> enter(step.node(), values, out);
                    case PUT -> put(step.node(), values, out);
                    case LEAVE -> leave(out);
                }
            }
        }
    }
}
