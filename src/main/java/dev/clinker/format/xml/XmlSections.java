package dev.clinker.format.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.document.Outline;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.nested.MapKeys;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's sections before its rows are read. It keeps only their fields, so a section may be an element that
 * holds all the rows. A section holds for the records inside its <em>scope</em>: the innermost element that is on both
 * its own path and the record path.
 */
final class XmlSections {
    private final XmlEvents events;
    private final FieldNames names;
    private final RecordMeter meter;
    private final Outline outline;
    private final List<String> recordPath;
    private final SectionIndex index;
    /** The sections whose scope is each step of the record path. */
    private final List<List<String>> scoped = new ArrayList<>();
    /** The text so far of the open elements whose text is wanted, and how many those are. */
    private final StringBuilder texts = new StringBuilder();
    private int gathering;

    /**
     * An element as a part of one section.
     *
     * @param own the field that its text is
     * @param prefix of the fields that its attributes and children are
     */
    private record Part(Outline.Match section, String own, String prefix) {
        boolean wantsText() {
            return section.place().wants(own);
        }
    }

    private XmlSections(XmlEvents events, FieldNames names, RecordMeter meter, Outline outline, List<String> recordPath,
            SectionIndex index) {
        this.events = events;
        this.names = names;
        this.meter = meter;
        this.outline = outline;
        this.recordPath = recordPath;
        this.index = index;
        recordPath.forEach(step -> scoped.add(new ArrayList<>()));
        outline.paths().forEach((section, path) -> {
            int mismatch = Arrays.mismatch(path.toArray(), recordPath.toArray());
            int shared = mismatch < 0 ? path.size() : mismatch;
            if (shared > 0) {
                scoped.get(shared - 1).add(section);
            }
        });
    }

    /** @param qualified whether elements keep their namespace prefixes */
    static Optional<List<String>> steps(Spanned<String> path, boolean qualified, Diagnostics diagnostics) {
        String text = path.value();
        List<String> steps = List.of(text.substring(text.startsWith("/") ? 1 : 0).split("/", -1));
        if (!XmlText.areElementNames(steps)) {
            diagnostics.error(Code.INVALID_VALUE, path.span(), "`" + text
                    + "` is no `xml_path`, which is not XPath and holds only the names of elements")
                    .help("start with the document element, as in `shelf/label`");
            return Optional.empty();
        }
        if (!qualified && text.contains(":")) {
            diagnostics.error(Code.CONFLICT, path.span(), "`xml_path` `" + text
                    + "` has a namespace prefix, but `namespace_handling` is `strip`")
                    .help("leave the prefixes out, or write `namespace_handling: qualify`");
        }
        return Optional.of(steps);
    }

    /** Notes the file's records and sections in the index. Takes over {@code text}. */
    static void find(TextInput text, FieldNames names, Outline outline, List<String> recordPath, SectionIndex index)
            throws IOException {
        int recordSize = text.resources().recordSize();
        RecordMeter meter = new RecordMeter(recordSize);
        XmlEvents events = null;
        try (text) {
            events = new XmlEvents(text.checkedStream(), meter, recordSize);
            new XmlSections(events, names, meter, outline, recordPath, index).visitRoot();
        } catch (XMLStreamException malformed) {
            throw XmlFaults.badFile(malformed, events);
        }
    }

    private void visitRoot() throws XMLStreamException {
        while (events.current().hasNext()) {
            if (next() == START_ELEMENT) {
                visit(outline.root(), List.of(), 0);
                return;
            }
        }
    }

    /**
     * Moves from the current start tag to its end tag. The parser bounds the depth.
     *
     * @param step which step of the record path the element could be; past its end if none
     */
    private void visit(Outline.@Nullable Place parent, List<Part> around, int step) throws XMLStreamException {
        String name = names.ofElement(events.current().getLocalName());
        long line = events.line();
        boolean onPath = step < recordPath.size() && name.equals(recordPath.get(step));
        if (onPath) {
            scoped.get(step).forEach(index::noteScope);
            if (step == recordPath.size() - 1) {
                index.noteRecord();
            }
        }
        Outline.Place place = parent == null ? null : parent.step(name);
        Outline.Match match = place == null || place.section() == null ? null : outline.new Match(place, line);
        List<Part> parts = partsNamed(name, around);
        if (match != null) {
            parts.add(new Part(match, MapKeys.TEXT, ""));
        }
        boolean nil = !parts.isEmpty() && takeAttributes(parts, line);
        StringValue text = visitContent(place, parts, onPath ? step + 1 : recordPath.size());
        for (Part part : parts) {
            if (text != null && part.wantsText()) {
                part.section().put(part.own(), ownValue(text, nil, name, line), line);
            }
        }
        if (match != null) {
            match.convert((section, fields) -> index.noteElement(section, fields, line));
        }
    }

    private static List<Part> partsNamed(String name, List<Part> around) {
        List<Part> parts = new ArrayList<>();
        for (Part outer : around) {
            String own = outer.prefix() + name;
            Outline.Place place = outer.section().place();
            if (place.wants(own) || place.wantsAnyUnder(own + ".")) {
                parts.add(new Part(outer.section(), own, own + "."));
            }
        }
        return parts;
    }

    /** Gives whether they make the element null. */
    private boolean takeAttributes(List<Part> parts, long line) {
        XMLStreamReader2 current = events.current();
        boolean nil = false;
        for (int i = 0; i < current.getAttributeCount(); i++) {
            String name = current.getAttributeLocalName(i);
            String value = current.getAttributeValue(i);
            if (events.isNil(name)) {
                nil = XmlTrees.isTrue(value);
                continue;
            }
            for (Part part : parts) {
                String field = part.prefix() + names.ofAttribute(name);
                if (part.section().place().wants(field)) {
                    part.section().put(field, new RawValue.Plain(StringValue.of(value)), line);
                }
            }
        }
        return nil;
    }

    /** Gives all the element's text in order; null if none is wanted, or if its own only lays out its children. */
    private @Nullable StringValue visitContent(Outline.@Nullable Place place, List<Part> parts, int nextStep)
            throws XMLStreamException {
        boolean wanted = !parts.isEmpty() && parts.stream().anyMatch(Part::wantsText);
        gathering += wanted ? 1 : 0;
        int start = texts.length();
        boolean hasChildren = false;
        boolean hasOwnText = false;
        for (int event = next(); event != END_ELEMENT; event = next()) {
            if (event == START_ELEMENT) {
                hasChildren = true;
                visit(place, parts, nextStep);
            } else if (gathering > 0 && (event == CHARACTERS || event == CDATA)) {
                String text = events.current().getText();
                hasOwnText |= !text.isBlank();
                meter.checkLength(texts.append(text).length());
            }
        }
        StringValue text = wanted && (hasOwnText || !hasChildren) ? StringValue.of(texts.substring(start)) : null;
        if (wanted && --gathering == 0) {
            texts.setLength(0);
        }
        return text;
    }

    private static RawValue ownValue(StringValue text, boolean nil, String element, long line) {
        if (nil && !Spaces.isBlank(text)) {
            throw new BadFile("line " + line + ": the element " + ValueText.quote(element)
                    + " has `xsi:nil`, but is not empty", line);
        }
        return nil ? RawValue.Plain.NULL : new RawValue.Plain(text);
    }

    private int next() throws XMLStreamException {
        int event = events.next();
        meter.restart(events.line());
        return event;
    }
}
