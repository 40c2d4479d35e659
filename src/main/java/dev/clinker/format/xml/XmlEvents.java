package dev.clinker.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.clinker.format.BadFile;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * A parser that is safe on a stranger's document: it fetches nothing, expands nothing and holds little.
 *
 * <p>It leaves namespaces alone, since fields are named by prefixes as written, declared or not.
 */
public final class XmlEvents {
    static final int MAX_DEPTH = 256;
    static final int MAX_ATTRIBUTES = 1_000;
    /** The parser keeps every name until the document ends. */
    private static final int MAX_NAMES = 50_000;
    private static final int FIRST_NON_ASCII = 0x80;
    private static final String DECLARATION = XMLConstants.XMLNS_ATTRIBUTE + ":";

    private final XMLStreamReader2 parser;
    private final int recordSize;
    private final Set<String> names = new HashSet<>();
    /** By their hashes. Nearly every name is found here, which is quicker than in the set. */
    private final @Nullable String[] recentNames = new String[256];
    private final Set<String> nilAttributes = new HashSet<>(Set.of("xsi:nil"));
    private long nameChars;
    /** A long text comes in pieces, one of which may end inside a surrogate pair. */
    private String halfPair = "";

    public XmlEvents(InputStream utf8, RecordMeter meter, int recordSize) throws XMLStreamException {
        this.parser = (XMLStreamReader2) factory()
                .createXMLStreamReader(new InputStreamReader(meter.metering(utf8), UTF_8));
        this.recordSize = recordSize;
    }

    /** For looking at the current event. */
    public XMLStreamReader2 current() {
        return parser;
    }

    public int next() throws XMLStreamException {
        int event = parser.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
            count(parser.getLocalName());
            for (int i = 0, count = parser.getAttributeCount(); i < count; i++) {
                noteAttribute(i);
            }
        } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            count(parser.getPITarget());
        }
        return event;
    }

    /** Appends the current event's text as UTF-8. */
    public void appendText(ByteBuilder out) {
        char[] chars = parser.getTextCharacters();
        int start = parser.getTextStart();
        int length = parser.getTextLength();
        byte[] bytes = out.reserve(length);
        int at = out.length();
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            allBits |= chars[start + i];
            bytes[at + i] = (byte) chars[start + i];
        }
        if (allBits < FIRST_NON_ASCII) {
            out.setLength(at + length);
            return;
        }
        String text = halfPair + parser.getText();
        int whole = text.length() - (Character.isHighSurrogate(text.charAt(text.length() - 1)) ? 1 : 0);
        out.append(text.substring(0, whole));
        halfPair = text.substring(whole);
    }

    /** Where the current event starts. */
    long line() {
        return parser.getLocation().getLineNumber();
    }

    static boolean declaresNamespace(String attribute) {
        return attribute.equals(XMLConstants.XMLNS_ATTRIBUTE) || attribute.startsWith(DECLARATION);
    }

    /** Whether it is {@code xsi:nil}, under that prefix or another that the document has bound to its namespace. */
    boolean isNil(String attribute) {
        return nilAttributes.contains(attribute);
    }

    private void noteAttribute(int index) {
        String name = parser.getAttributeLocalName(index);
        count(name);
        if (name.startsWith(DECLARATION)
                && parser.getAttributeValue(index).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
            nilAttributes.add(name.substring(DECLARATION.length()) + ":nil");
        }
    }

    private void count(String name) {
        int slot = name.hashCode() & (recentNames.length - 1);
        if (!name.equals(recentNames[slot])) {
            recentNames[slot] = name;
            countIfNew(name);
        }
    }

    private void countIfNew(String name) {
        if (!names.add(name)) {
            return;
        }
        nameChars += name.length();
        if (names.size() > MAX_NAMES) {
            throw new BadFile("by line " + line() + " the document has more than " + MAX_NAMES
                    + " different names of elements and attributes", line());
        }
        if (nameChars > recordSize) {
            throw new LimitExceeded("the document's different names take more than " + recordSize + " bytes",
                    "record-size");
        }
    }

    /** One for each file, since a factory keeps the names that its parsers have met. */
    private static XMLInputFactory factory() {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, MAX_ATTRIBUTES);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
        return factory;
    }
}
