package dev.clinker.format.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.clinker.format.nested.Node;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Parses one record's element into a tree. */
final class XmlTrees {
    private static final int TEXT_BYTES = 256;

    private final XmlEvents events;
    private final XMLStreamReader2 current;
    private final FieldNames names;
    private final RecordMeter meter;
    /** All the record's text so far. Each element's text is a slice of it. */
    private final ByteBuilder texts = new ByteBuilder(TEXT_BYTES);
    /** The length of all mixed content, in which text counts once for each element around it. */
    private long mixedBytes;
    private @Nullable RecordFailure fault;

    private XmlTrees(XmlEvents events, FieldNames names, RecordMeter meter) {
        this.events = events;
        this.current = events.current();
        this.names = names;
        this.meter = meter;
    }

    /** The record whose start tag is the current event, which is left at its end tag. */
    static Tree read(XmlEvents events, FieldNames names, RecordMeter meter) throws XMLStreamException {
        long line = events.line();
        long start = events.current().getLocationInfo().getStartingCharOffset();
        XmlTrees trees = new XmlTrees(events, names, meter);
        Node root = trees.element();
        meter.checkLength(events.current().getLocationInfo().getEndingCharOffset() - start);
        return new Tree(root instanceof Group group ? group : new Group(List.of(), root, null, null), line,
                trees.fault);
    }

    /** The attributes of the current start tag. */
    static Group readAttributes(XmlEvents events, FieldNames names, RecordMeter meter) {
        List<Member> members = new ArrayList<>();
        new XmlTrees(events, names, meter).addAttributes(members);
        return new Group(members);
    }

    /** Of a boolean of XML Schema. */
    static boolean isTrue(String value) {
        return value.strip().equals("true") || value.strip().equals("1");
    }

    private Node element() throws XMLStreamException {
        meter.countNode();
        List<Member> members = new ArrayList<>();
        boolean nil = addAttributes(members);
        int attributes = members.size();
        int start = texts.length();
        ByteBuilder direct = addChildren(members);
        StringValue text = StringValue.slice(texts.array(), start, texts.length());
        boolean hasChildren = members.size() > attributes;
        boolean blank = hasChildren ? direct == null : Spaces.isBlank(texts.array(), start, texts.length());
        if (nil && (hasChildren || !blank) && fault == null) {
            fault = new RecordFailure(Category.MALFORMED_RECORD,
                    "the element " + ValueText.quote(current.getLocalName()) + " has `xsi:nil`, but is not empty");
        }
        Node own = nil && blank ? Node.NULL : Node.of(text);
        if (hasChildren && blank) {
            return new Group(members, null, own, null);
        }
        if (direct != null) {
            mixedBytes += text.byteLength();
            meter.checkLength(mixedBytes);
            return new Group(members, own, null, Node.of(StringValue.slice(direct.array(), 0, direct.length())));
        }
        return members.isEmpty() ? own : new Group(members, own, null, null);
    }

    /** Gives whether they make the element null. */
    private boolean addAttributes(List<Member> members) {
        boolean nil = false;
        for (int i = 0; i < current.getAttributeCount(); i++) {
            String name = current.getAttributeLocalName(i);
            String value = current.getAttributeValue(i);
            if (events.isNil(name)) {
                nil = isTrue(value);
            } else if (!XmlEvents.declaresNamespace(name)) {
                meter.countNode();
                members.add(new Member(names.ofAttribute(name), Node.of(StringValue.of(value))));
            }
        }
        return nil;
    }

    /** Reads to the element's end. Gives the text beside its children; null if it has none, or only space there. */
    private @Nullable ByteBuilder addChildren(List<Member> members) throws XMLStreamException {
        int attributes = members.size();
        int pieceStart = texts.length();
        ByteBuilder direct = null;
        for (int event = events.next(); event != END_ELEMENT; event = events.next()) {
            if (event == START_ELEMENT) {
                direct = withTextFrom(pieceStart, direct);
                members.add(new Member(names.ofElement(current.getLocalName()), element()));
                pieceStart = texts.length();
            } else if (event == CHARACTERS || event == CDATA) {
                events.appendText(texts);
            }
        }
        return members.size() > attributes ? withTextFrom(pieceStart, direct) : null;
    }

    private @Nullable ByteBuilder withTextFrom(int start, @Nullable ByteBuilder direct) {
        if (Spaces.isBlank(texts.array(), start, texts.length())) {
            return direct;
        }
        return Objects.requireNonNullElseGet(direct, ByteBuilder::new).append(texts.array(), start, texts.length());
    }
}
