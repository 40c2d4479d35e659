package dev.clinker.format.json;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.nested.BlockTree;
import dev.clinker.format.nested.DocumentWriter;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.format.text.Framing;
import dev.clinker.format.text.Repertoire;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.JsonText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The plan of a JSON output that has {@code set}. A message is an object, and a level is an array of objects. */
final class JsonBuildPlan implements BuildPlan {
    private final JsonWritePlan records;
    private final OutputBlocks blocks;
    private final List<BlockTree<Member>> trees;
    private final boolean inArray;

    /**
     * @param key with its colon; empty for a document or an item of an array
     * @param item null unless it holds a value, which has the {@code position}
     */
    private record Member(StringValue key, boolean isArray, int position, OutputBlocks.@Nullable Item item) {}

    JsonBuildPlan(JsonWritePlan records, OutputBlocks blocks, Diagnostics diagnostics) {
        blocks.refuseEnvelope("json", diagnostics);
        this.records = records;
        this.blocks = blocks;
        this.trees = BlockTree.of(blocks, new Members(), diagnostics);
        this.inArray = records.options().format() == JsonOutput.Format.ARRAY
                && blocks.messages() != OutputBlocks.Messages.ONE;
    }

    @Override
    public String extension() {
        return records.extension();
    }

    @Override
    public String mediaType() {
        return records.mediaType();
    }

    /** An object can hold each array only once. */
    @Override
    public boolean keepsLevelsTogether() {
        return true;
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        return new Writer();
    }

    private final class Members implements BlockTree.Syntax<Member> {

        @Override
        public Member block(int level, String name, NameTree members, NameFaults faults) {
            return new Member(StringValue.EMPTY, false, -1, null);
        }

        @Override
        public Member member(int level, NameTree tree, NameFaults faults) {
            return new Member(key(tree, faults), false, tree.position(),
                    tree.hasValue() ? blocks.levels().get(level).items().get(tree.position()) : null);
        }

        @Override
        public Member around(NameTree level, NameFaults faults) {
            return new Member(key(level, faults), true, -1, null);
        }

        private StringValue key(NameTree tree, NameFaults faults) {
            TextOutput text = records.options().text();
            text.firstLacking(tree.step()).ifPresent(lacking -> faults.report(tree.name(),
                    text.charset().name() + " lacks the " + ValueText.quote(lacking) + " in this name"));
            ByteBuilder key = new ByteBuilder();
            JsonText.COMPACT.appendKey(key, tree.step(), 0);
            return key.append(records.options().spelling().pretty() ? " " : "").toStringValue();
        }
    }

    private final class Writer extends DocumentWriter<Member> {
        private final JsonText spelling = records.options().spelling();
        private final Repertoire repertoire = new Repertoire(records.options().text().charset());

        Writer() {
            super(trees, records.options().text(), inArray ? JsonWritePlan.ARRAY : Framing.NONE,
                    records.preserveNulls());
        }

        @Override
        protected boolean start(Member node, Value[] values, int depth, ByteBuilder out) {
            if (depth > 0) {
                spelling.appendLineBreak(out, depth);
            } else if (inArray) {
                out.append(',').append('\n');
            }
            out.append(node.key()).append(node.isArray() ? '[' : '{');
            return false;
        }

        @Override
        protected void separate(boolean isFirst, ByteBuilder out) {
            if (!isFirst) {
                out.append(',');
            }
        }

        @Override
        protected void end(Member node, boolean isEmpty, int depth, ByteBuilder out) {
            if (!isEmpty) {
                spelling.appendLineBreak(out, depth);
            }
            out.append(node.isArray() ? ']' : '}');
            if (depth == 0 && !inArray) {
                out.append('\n');
            }
        }

        @Override
        protected void put(Member node, Value[] values, ByteBuilder out) {
            Value value = withoutEmpty(values[node.position()]);
            if (value == null) {
                return;
            }
            OutputBlocks.Item item = Objects.requireNonNull(node.item());
            int depth = startContent(out);
            spelling.appendLineBreak(out, depth);
            int start = out.append(node.key()).length();
            try {
                spelling.append(out, JsonEncoder.withKeysUnescaped(value), depth);
            } catch (RecordFailure failure) {
                throw item.unwritable(failure.message());
            }
            repertoire.check(item, out.array(), start, out.length());
        }
    }
}
