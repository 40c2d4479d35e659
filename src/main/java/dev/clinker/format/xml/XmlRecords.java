package dev.clinker.format.xml;

import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.clinker.format.BadFile;
import dev.clinker.format.Resources;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.nested.Node.Group;
import dev.clinker.format.nested.Node.Member;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.table.NearMisses;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Walks a document, and gives each element at the end of the record path as a tree. */
final class XmlRecords implements TreeSource {
    private static final int MAX_LISTED_NAMES = 20;
    private static final String ONE_RECORD = ", and without a `record_path` the whole document is one record";

    private final TextInput text;
    private final Resources resources;
    private final List<String> path;
    private final FieldNames names;
    private final OuterFields outer;
    private final @Nullable SectionIndex sections;
    private final RecordMeter meter;
    private @Nullable XmlEvents events;
    /** How many elements are open, and how many of the outermost ones are on the path. */
    private int depth;
    private int matched;
    /** The most steps that ever matched, and the elements that stood where the next one was wanted. */
    private int mostMatched;
    private final Set<String> foundInstead = new LinkedHashSet<>();
    /** The first element off the path whose name is the record's, but for case, prefix or a slip. */
    private @Nullable String namesake;

    /**
     * Takes over {@code text} and {@code sections}.
     *
     * @param path empty if the document element is the record, whatever its name
     * @param outerPaths as {@link OuterFields} takes them
     * @param sections null if the source has none
     */
    XmlRecords(TextInput text, List<String> path, FieldNames names, Map<OuterPath, Boolean> outerPaths,
            @Nullable SectionIndex sections) {
        this.outer = new OuterFields(outerPaths, text.resources());
        this.sections = sections;
        this.text = text;
        this.resources = text.resources();
        this.path = path;
        this.names = names;
        this.meter = new RecordMeter(resources.recordSize(), path.isEmpty() ? ONE_RECORD : "");
    }

    @Override
    public @Nullable Tree next() throws IOException {
        try {
            if (events == null) {
                events = new XmlEvents(text.checkedStream(), meter, resources.recordSize());
            }
            return nextRecord(events);
        } catch (XMLStreamException malformed) {
            throw XmlFaults.badFile(malformed, events);
        }
    }

    @Override
    public void close() throws IOException {
        if (sections != null) {
            sections.close();
        }
        text.close();
    }

    private @Nullable Tree nextRecord(XmlEvents document) throws XMLStreamException {
        while (document.current().hasNext()) {
            int event = document.next();
            meter.restart(document.line());
            if (event == START_ELEMENT && enter(document)) {
                return completed(XmlTrees.read(document, names, meter));
            }
            if (event == END_ELEMENT) {
                depth--;
                matched = Math.min(matched, depth);
            }
        }
        if (mostMatched < path.size()) {
            reportNoMatch();
        }
        return null;
    }

    private Tree completed(Tree read) {
        Tree tree = outer.isEmpty() ? read : outer.addTo(read);
        return sections == null ? tree : new Tree(tree.root(), tree.line(), tree.fault(), sections.nextDocument());
    }

    /** Whether the element that starts is a record. If not, it counts as open, unless it is read for its fields. */
    private boolean enter(XmlEvents document) throws XMLStreamException {
        if (path.isEmpty()) {
            return true;
        }
        String name = names.ofElement(document.current().getLocalName());
        long line = document.line();
        if (matched == depth && isNextStep(name, line)) {
            if (depth + 1 == path.size()) {
                return true;
            }
            outer.open(depth, XmlTrees.readAttributes(document, names, meter), line);
            matched++;
        } else if (matched == depth && outer.wants(depth - 1, name)) {
            Member child = new Member(name, XmlTrees.read(document, names, meter).root());
            outer.take(depth - 1, new Group(List.of(child)), line);
            return false;
        } else if (namesake == null && mostMatched < path.size() && isNamesake(name)) {
            namesake = ValueText.quote(name) + " stands on line " + line + ", at depth " + (depth + 1);
        }
        depth++;
        return false;
    }

    private boolean isNamesake(String name) {
        String found = FieldNames.UNQUALIFIED.ofElement(name);
        String wanted = FieldNames.UNQUALIFIED.ofElement(path.getLast());
        boolean inItsPlace = matched == depth && depth + 1 == path.size();
        return found.equalsIgnoreCase(wanted) || (inItsPlace && NearMisses.isSlip(wanted, found));
    }

    private boolean isNextStep(String name, long line) {
        if (name.equals(path.get(depth))) {
            if (depth == mostMatched) {
                mostMatched++;
                foundInstead.clear();
            }
            return true;
        }
        if (depth == 0) {
            throw new BadFile("the document element is " + ValueText.quote(name) + ", but `record_path` starts with `"
                    + path.getFirst() + "`", line);
        }
        if (depth == mostMatched && foundInstead.size() < MAX_LISTED_NAMES) {
            foundInstead.add(ValueText.quote(name));
        }
        return false;
    }

    /** A document may simply have no records, unless it shows that the path is wrong. */
    private void reportNoMatch() {
        String others = foundInstead.isEmpty() ? "" : ", but " + String.join(", ", foundInstead);
        String problem = "`record_path` matches no element: `" + String.join("/", path.subList(0, mostMatched))
                + "` holds no `" + path.get(mostMatched) + "`" + others;
        if (namesake != null) {
            throw new BadFile(problem + "; " + namesake);
        }
        if (mostMatched < path.size() - 1 && !foundInstead.isEmpty()) {
            throw new BadFile(problem);
        }
        resources.warnings().once("record_path", () -> problem + "; there are no records");
    }
}
