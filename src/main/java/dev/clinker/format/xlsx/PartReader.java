package dev.clinker.format.xlsx;

import dev.clinker.format.BadFile;
import dev.clinker.format.Resources;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.text.TextInput;
import dev.clinker.format.xml.XmlEvents;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Walks the elements of one XML document in a workbook. Names are compared without their prefixes, which differ from
 * writer to writer. Belongs to one thread.
 */
final class PartReader implements Closeable {
    private final String partName;
    private final InputStream content;
    private final Archive archive;
    private final RecordMeter meter;
    private final XmlEvents events;
    private final XMLStreamReader current;
    private final ByteBuilder gathered = new ByteBuilder();
    private int depth;
    /** The name of the element that started last, without its prefix. */
    private String element = "";

    PartReader(String partName, InputStream content, Archive archive, Resources resources) throws IOException {
        this.partName = partName;
        this.content = content;
        this.archive = archive;
        this.meter = new RecordMeter(resources.recordSize());
        meter.restart(0);
        try {
            events = new XmlEvents(TextInput.of(content, null, resources).checkedStream(), meter,
                    resources.recordSize());
        } catch (XMLStreamException | BadFile | IOException failure) {
            throw unreadable(failure);
        }
        current = events.current();
    }

    /** Holds what is read between two restarts to the job's record size. */
    RecordMeter meter() {
        return meter;
    }

    /** How many elements are open. Give it to {@link #nextChild}. */
    int depth() {
        return depth;
    }

    /** Moves to the next element at any depth, or reads to the document's end. What came before is no record. */
    boolean nextElement() throws IOException {
        int event;
        do {
            meter.restart(0);
            event = next();
        } while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_DOCUMENT);
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /** Moves to the next child of the element at {@code parent}, or to that element's end. */
    boolean nextChild(int parent) throws IOException {
        while (depth >= parent) {
            if (next() == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
                return true;
            }
        }
        return false;
    }

    boolean is(String name) {
        return element.equals(name);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int i = 0, count = current.getAttributeCount(); i < count; i++) {
            String written = current.getAttributeLocalName(i);
            if (written.length() == name.length() ? written.equals(name) : isPrefixed(written, name)) {
                return current.getAttributeValue(i);
            }
        }
        return "";
    }

    /** An attribute that is a boolean, false if the element lacks it. */
    boolean flag(String name) {
        String text = attribute(name);
        return text.equals("1") || text.equals("true");
    }

    /** An attribute that is a whole number, from 0. */
    int number(String name, int fallback) {
        String text = attribute(name);
        return text.isEmpty() ? fallback : toNumber(text);
    }

    int toNumber(String text) {
        int number = NumberUtils.toInt(text.strip(), -1);
        if (number < 0) {
            throw Archive.damaged("its part " + ValueText.quote(partName) + " has " + ValueText.quote(text)
                    + " for a number");
        }
        return number;
    }

    /** Reads to the element's end, and gives the text in it. */
    StringValue text() throws IOException {
        gathered.setLength(0);
        appendText();
        return gathered.toStringValue();
    }

    /** Reads a string item to its end: its text or the text of its runs, without phonetic guides. */
    StringValue richText() throws IOException {
        gathered.setLength(0);
        appendRuns();
        return XlsxEscapes.decode(gathered.toStringValue());
    }

    @Override
    public void close() throws IOException {
        content.close();
    }

    private void appendRuns() throws IOException {
        int item = depth;
        while (nextChild(item)) {
            if (is("t")) {
                appendText();
            } else if (is("r")) {
                appendRuns();
            }
        }
    }

    private void appendText() throws IOException {
        int own = depth;
        while (depth >= own) {
            int event = next();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                events.appendText(gathered);
            }
        }
    }

    private int next() throws IOException {
        try {
            int event = events.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
                String written = current.getLocalName();
                element = written.substring(written.indexOf(':') + 1);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
            return event;
        } catch (XMLStreamException | BadFile failure) {
            throw unreadable(failure);
        }
    }

    private BadFile unreadable(Exception failure) throws IOException {
        return archive.unreadable(partName, failure);
    }

    private static boolean isPrefixed(String written, String name) {
        int colon = written.length() - name.length() - 1;
        return colon > 0 && written.charAt(colon) == ':' && written.endsWith(name) && !written.startsWith("xmlns");
    }
}
