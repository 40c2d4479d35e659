package dev.clinker.format.swift;

import dev.clinker.format.BadFile;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.write.SegmentFile;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the messages of a SWIFT output that has {@code set}. */
final class SwiftBuilder implements MessageWriter {
    private final SwiftBuildPlan plan;
    private final Repertoire repertoire;
    private final FieldSpeller speller = new FieldSpeller();
    private MapValue sections = MapValue.EMPTY;
    private SegmentFile file = new SegmentFile();
    private boolean empty = true;

    SwiftBuilder(SwiftBuildPlan plan) {
        this.plan = plan;
        this.repertoire = new Repertoire(plan.options().charset());
    }

    @Override
    public void begin(Start start, Value[] envelope, Origin origin) {
        sections = origin.document().sections();
    }

    @Override
    public void open(int level, Value[] values, ByteBuilder body) {
        if (level == OutputBlocks.MESSAGE) {
            appendBlock(HeaderBlock.BASIC_HEADER, values, body);
            appendBlock(HeaderBlock.APP_HEADER, values, body);
            appendBlock(HeaderBlock.USER_HEADER, values, body);
            body.append("{4:" + SwiftWriter.LINE_END);
        }
        speller.out = body;
        plan.fields().before(level).forEach(field -> field.write(values, speller));
    }

    @Override
    public void close(int level, Value[] values, ByteBuilder body) {
        speller.out = body;
        plan.fields().after(level).forEach(field -> field.write(values, speller));
        if (level == OutputBlocks.MESSAGE) {
            body.append("-}");
            appendBlock(HeaderBlock.TRAILER, values, body);
        }
    }

    @Override
    public void startFile(OutputStream out) {
        file = new SegmentFile(out);
        file.switchTo(repertoire.charset());
        empty = true;
    }

    @Override
    public void commit(Body body) throws IOException {
        if (!empty) {
            file.write(new ByteBuilder().append(SwiftWriter.LINE_END));
        }
        empty = false;
        body.copyTo(file);
    }

    @Override
    public Optional<ControlNumbersUsed> endFile() {
        return Optional.empty();
    }

    /** Paths into a block take the place of whatever the options give for it. */
    private void appendBlock(HeaderBlock block, Value[] values, ByteBuilder body) {
        List<SwiftBuildPlan.BlockPath> paths = plan.blockPaths().stream().filter(path -> path.block() == block)
                .toList();
        String text = paths.isEmpty()
                ? Objects.toString(plan.options().text(block, sections), "")
                : paths.stream().map(path -> partOfBlock(path, values[path.index()])).collect(Collectors.joining());
        if (!HeaderBlock.isBalanced(text)) {
            throw new RecordFailure(Category.UNWRITABLE_RECORD,
                    "the braces in block " + block.number() + " do not pair up");
        }
        if (!text.isEmpty()) {
            body.append("{" + block.number() + ":" + text + "}");
        }
    }

    private String partOfBlock(SwiftBuildPlan.BlockPath path, Value value) {
        if (OutputBlocks.isEmpty(value)) {
            return "";
        }
        String text = textOf(value, ' ', path.item());
        boolean holdsTags = path.tag() == null
                && (path.block() == HeaderBlock.USER_HEADER || path.block() == HeaderBlock.TRAILER);
        if (StringUtils.containsAny(text, holdsTags ? "\r\n" : "{}\r\n")) {
            throw path.item().unwritable("it holds a brace or a line break, which would be read as structure");
        }
        return path.tag() == null ? text : "{" + path.tag() + ":" + text + "}";
    }

    /** @param type Prowide's letter for the subfield's type */
    private String textOf(Value value, char type, OutputBlocks.Item item) {
        if (value instanceof ArrayValue || value instanceof MapValue) {
            throw item.unwritable("a field cannot hold a whole " + value.kind());
        }
        if (value instanceof StringValue text) {
            repertoire.check(item, text.bytes(), text.start(), text.end());
            if (ByteSearch.isLineEnd(text.bytes()[text.end() - 1])) {
                throw item.unwritable("it ends in a line break, which would leave an empty line; `trim` it");
            }
        }
        return Subfields.spell(value, type);
    }

    /** Gathers the subfields of one field after another. */
    private final class FieldSpeller implements SegmentTemplate.Speller {
        private final Map<Integer, String> texts = new TreeMap<>();
        private ByteBuilder out = new ByteBuilder();
        private @Nullable SegmentTemplate field;
        private @Nullable Subfields subfields;
        private OutputBlocks.@Nullable Item lastItem;

        @Override
        public boolean repeats() {
            return false;
        }

        @Override
        public void start(SegmentTemplate next) {
            field = next;
            subfields = Subfields.of(next.id()).orElse(null);
            lastItem = next.whole();
            texts.clear();
        }

        @Override
        public void put(int element, int repetition, int component, int subcomponent, Value value,
                OutputBlocks.Item item) {
            lastItem = item;
            texts.put(component, textOf(value, subfields == null ? ' ' : subfields.typeOf(component), item));
        }

        @Override
        public void end() {
            SegmentTemplate ending = Objects.requireNonNull(field);
            try {
                String text = subfields == null || !ending.namesParts()
                        ? texts.getOrDefault(1, "")
                        : subfields.join(texts);
                out.append(SwiftWriter.field(ending.id(), StringValue.of(text)));
            } catch (BadFile unfit) {
                throw Objects.requireNonNull(lastItem).unwritable(unfit.message());
            }
        }
    }
}
