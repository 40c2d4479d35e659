package dev.clinker.format.xlsx;

import dev.clinker.format.BadFile;
import dev.clinker.format.Resources;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.text.TextInput;
import dev.clinker.format.xml.XmlEvents;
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
final class Part implements Closeable {
    private final String partName;
    private final InputStream content;
    private final Archive archive;
    private final RecordMeter meter;
    private final XmlEvents events;
    private final XMLStreamReader current;
    private int depth;

    Part(String partName, InputStream content, Archive archive, Resources resources) throws IOException {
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

    boolean is(String element) {
        return matches(current.getLocalName(), element);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int i = 0; i < current.getAttributeCount(); i++) {
            String written = current.getAttributeLocalName(i);
            if (matches(written, name) && !written.startsWith("xmlns")) {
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
    String text() throws IOException {
        StringBuilder text = new StringBuilder();
        appendText(text);
        return text.toString();
    }

    /** Reads a string item to its end: its text or the text of its runs, without phonetic guides. */
    StringValue richText() throws IOException {
        StringBuilder text = new StringBuilder();
        appendRuns(text);
        return StringValue.of(Escapes.decode(text.toString()));
    }

    @Override
    public void close() throws IOException {
        content.close();
    }

    private void appendRuns(StringBuilder text) throws IOException {
        int item = depth;
        while (nextChild(item)) {
            if (is("t")) {
                appendText(text);
            } else if (is("r")) {
                appendRuns(text);
            }
        }
    }

    private void appendText(StringBuilder text) throws IOException {
        int element = depth;
        while (depth >= element) {
            int event = next();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(current.getTextCharacters(), current.getTextStart(), current.getTextLength());
            }
        }
    }

    private int next() throws IOException {
        try {
            int event = events.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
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

    private static boolean matches(String written, String name) {
        int prefix = written.length() - name.length();
        return written.endsWith(name) && (prefix == 0 || written.charAt(prefix - 1) == ':');
    }
}
