package dev.clinker.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.nested.BlockTree;
import dev.clinker.format.nested.DocumentWriter;
import dev.clinker.format.nested.MapKeys;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.nested.NameTree;
import dev.clinker.format.text.Framing;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The plan of an XML output that has {@code set}. A message is the document, and a level is a repeated element. */
final class XmlBuildPlan implements BuildPlan {
    private final XmlOutput options;
    private final OutputBlocks blocks;
    private final XmlValues spelling;
    private final List<BlockTree<Element>> trees;

    /** One of a block's values. */
    private record Source(int position, OutputBlocks.Item item) {}

    private record Attribute(String name, Source source) {}

    /** @param isBare whether it can have nothing but attributes */
    private record Element(Tag tag, List<Attribute> attributes, @Nullable Source text, boolean isBare) {}

    XmlBuildPlan(XmlOutput options, OutputBlocks blocks, boolean preserveNulls, Diagnostics diagnostics) {
        this.options = options;
        this.blocks = blocks;
        this.spelling = new XmlValues(options.attributePrefix(), preserveNulls);
        this.trees = BlockTree.of(blocks, new Elements(), diagnostics);
        blocks.refuseEnvelope("xml", diagnostics);
        Spanned<List<String>> root = options.root().elements();
        root.value().stream().filter(name -> !options.root().declares(name))
                .forEach(name -> diagnostics.error(Code.INVALID_NAME, root.span(), XmlRoot.undeclared(name)));
        options.text().firstLacking(options.root().opening(UTF_8)).ifPresent(lacking -> diagnostics.error(
                Code.INVALID_NAME, root.span(),
                options.text().charset().name() + " lacks " + ValueText.quote(lacking)));
        if (blocks.messages() == OutputBlocks.Messages.SEVERAL) {
            diagnostics.error(Code.CONFLICT, blocks.span(), "the output makes several documents, but an XML file holds "
                    + "one").help("put `{column:NAME}` in `path` for each column of `group_by.message`, or write "
                            + "`split: {max_records: 1}`");
        }
    }

    @Override
    public String extension() {
        return "xml";
    }

    @Override
    public String mediaType() {
        return options.text().mediaType("application/xml");
    }

    /** A dotted level has elements around its blocks, which are opened only once. */
    @Override
    public boolean keepsLevelsTogether() {
        return blocks.levels().stream().anyMatch(level -> level.name().value().contains("."));
    }

    @Override
    public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
        return new Writer();
    }

    private final class Elements implements BlockTree.Syntax<Element> {

        @Override
        public Element block(int level, String name, NameTree members, NameFaults faults) {
            Element element = element(level,
                    new Tag(level == OutputBlocks.MESSAGE ? name : checked(name, members, faults)),
                    members, faults);
            if (element.text() != null && level < blocks.levels().size() - 1) {
                faults.report(element.text().item().path().value(), "an element that holds a level has no text");
            }
            return element;
        }

        @Override
        public Element member(int level, NameTree tree, NameFaults faults) {
            return element(level, new Tag(checked(tree.step(), tree, faults)), tree, faults);
        }

        @Override
        public @Nullable Element around(NameTree level, NameFaults faults) {
            return null;
        }

        @Override
        public boolean isPartOfParent(NameTree member) {
            return member.members().isEmpty()
                    && (spelling.isAttribute(member.step()) || member.step().equals(MapKeys.TEXT));
        }

        private Element element(int level, Tag tag, NameTree tree, NameFaults faults) {
            List<OutputBlocks.Item> items = blocks.levels().get(level).items();
            List<Attribute> attributes = new ArrayList<>();
            Source text = tree.hasValue() ? new Source(tree.position(), items.get(tree.position())) : null;
            boolean hasElements = false;
            for (NameTree member : tree.members()) {
                if (!isPartOfParent(member) || member.position() >= items.size()) {
                    hasElements = true;
                    continue;
                }
                Source source = new Source(member.position(), items.get(member.position()));
                if (spelling.isAttribute(member.step())) {
                    attributes
                            .add(new Attribute(checked(spelling.attributeName(member.step()), member, faults), source));
                } else if (text == null) {
                    text = source;
                } else {
                    faults.clash(tree, member);
                }
            }
            return new Element(tag, attributes, text, text == null && !hasElements);
        }

        private String checked(String name, NameTree tree, NameFaults faults) {
            if (!XmlText.isName(name)) {
                faults.report(tree.name(), XmlText.notAName(name));
            } else if (!options.root().declares(name)) {
                faults.report(tree.name(), XmlRoot.undeclared(name));
            }
            options.text().firstLacking(name).ifPresent(lacking -> faults.report(tree.name(),
                    options.text().charset().name() + " lacks the " + ValueText.quote(lacking) + " in this name"));
            return name;
        }
    }

    /** A start tag waits for its {@code >} until the element has content. */
    private final class Writer extends DocumentWriter<Element> {
        private final Repertoire repertoire = new Repertoire(options.text().charset());

        Writer() {
            super(trees, options.text(), Framing.NONE, spelling.preserveNulls());
        }

        @Override
        protected boolean start(Element element, Value[] values, int depth, ByteBuilder out) {
            if (depth == 0) {
                out.append(options.root().opening(repertoire.charset()));
            } else {
                element.tag().open(out);
            }
            appendAttributes(element, values, out);
            if (hasText(element, values)) {
                Source text = Objects.requireNonNull(element.text());
                appendScalar(text, values[text.position()], false, out.append('>'));
            }
            return hasText(element, values);
        }

        @Override
        protected void separate(boolean isFirst, ByteBuilder out) {
            if (isFirst) {
                out.append('>');
            }
        }

        @Override
        protected void end(Element element, boolean isEmpty, int depth, ByteBuilder out) {
            if (depth == 0) {
                out.append(isEmpty ? ">" : "").append(options.root().closing());
            } else if (isEmpty) {
                out.append('/').append('>');
            } else {
                element.tag().appendEnd(out);
            }
        }

        @Override
        protected boolean standsAlone(Element element, Value[] values) {
            return hasText(element, values) || isKeptByAttributes(element, values);
        }

        /** An attribute keeps its element if it comes from the rows, or if the element is meant to have no content. */
        private static boolean isKeptByAttributes(Element element, Value[] values) {
            boolean onlyConstants = true;
            for (Attribute attribute : element.attributes()) {
                if (attribute.source().item().readsRows()) {
                    onlyConstants = false;
                    if (!OutputBlocks.isEmpty(values[attribute.source().position()])) {
                        return true;
                    }
                }
            }
            return onlyConstants && element.isBare() && !element.attributes().isEmpty();
        }

        @Override
        protected void put(Element element, Value[] values, ByteBuilder out) {
            Source text = element.text();
            Value value = text == null ? null : withoutEmpty(values[text.position()]);
            if (value instanceof ArrayValue array) {
                array.items().forEach(item -> putOne(element, item, values, out));
            } else if (value != null || isKeptByAttributes(element, values)) {
                putOne(element, Objects.requireNonNullElse(value, Value.NULL), values, out);
            }
        }

        private void putOne(Element element, Value value, Value[] values, ByteBuilder out) {
            startContent(out);
            Source text = element.text();
            if (text != null && value instanceof MapValue map && element.attributes().isEmpty()) {
                append(text, out, () -> {
                    checkPrefixes(map);
                    spelling.appendElements(out, element.tag(), map);
                });
                return;
            }
            element.tag().open(out);
            appendAttributes(element, values, out);
            int content = Tag.startContent(out);
            if (text != null) {
                appendScalar(text, value, false, out);
            }
            element.tag().close(out, content);
        }

        private static boolean hasText(Element element, Value[] values) {
            return element.text() != null && !OutputBlocks.isEmpty(values[element.text().position()]);
        }

        private void appendAttributes(Element element, Value[] values, ByteBuilder out) {
            for (Attribute attribute : element.attributes()) {
                Value value = values[attribute.source().position()];
                if (!OutputBlocks.isEmpty(value)) {
                    out.append(' ').append(attribute.name()).append('=').append('"');
                    appendScalar(attribute.source(), value, true, out);
                    out.append('"');
                }
            }
        }

        private void appendScalar(Source source, Value value, boolean inAttribute, ByteBuilder out) {
            append(source, out, () -> XmlText.append(out, scalar(value), inAttribute));
        }

        /** Names the path in whatever failure the writing has. */
        private void append(Source source, ByteBuilder out, Runnable writing) {
            int start = out.length();
            try {
                writing.run();
            } catch (RecordFailure failure) {
                throw source.item().unwritable(failure.message());
            }
            repertoire.check(source.item(), out.array(), start, out.length());
        }

        private void checkPrefixes(Value value) {
            if (value instanceof ArrayValue array) {
                array.items().forEach(this::checkPrefixes);
            } else if (value instanceof MapValue map) {
                map.entries().forEach((key, entry) -> {
                    String name = spelling.isAttribute(key) ? spelling.attributeName(key) : key;
                    if (!options.root().declares(name)) {
                        throw new RecordFailure(XmlRoot.undeclared(name));
                    }
                    checkPrefixes(entry);
                });
            }
        }
    }
}
