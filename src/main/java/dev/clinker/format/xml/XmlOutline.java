package dev.clinker.format.xml;

import dev.clinker.format.ReadContext;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.text.TextInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Where a document seems to keep its records, for drafting a pipeline. A job never asks.
 *
 * @param recordPath empty if the document is one record
 * @param qualified whether two elements differ only in their namespace prefixes, which must therefore be kept
 * @param leavesOut whether the document has elements or attributes outside its records
 */
public record XmlOutline(List<String> recordPath, boolean qualified, boolean leavesOut) {
    private static final int MOST_NODES = 200_000;
    /** The entries of the ISO 20022 messages camt.052, camt.053 and camt.054. */
    private static final Set<String> BANK_ENTRIES = Set.of("Rpt/Ntry", "Stmt/Ntry", "Ntfctn/Ntry");

    /** Looks at a bounded number of elements. A fault in the markup is left for the reading to report. */
    public static XmlOutline of(ReadContext context, @Nullable Charset encoding) throws IOException {
        Place document = new Place("", null);
        try (TextInput text = XmlReadPlan.text(context, encoding)) {
            int recordSize = context.resources().recordSize();
            RecordMeter meter = new RecordMeter(recordSize);
            survey(new XmlEvents(text.checkedStream(), meter, recordSize), meter, document);
        } catch (XMLStreamException malformed) {
            // What came before the fault still shows where the records are.
            return outline(document);
        }
        return outline(document);
    }

    /** Whether the records are the entries of a bank's statement, report or notification. */
    public boolean hasBankEntries() {
        int steps = recordPath.size();
        return steps > 1 && BANK_ENTRIES.contains(String.join("/", recordPath.subList(steps - 2, steps)));
    }

    /** The records, as a source with these options finds them. */
    public TreeSource records(ReadContext context, @Nullable Charset encoding) throws IOException {
        return new XmlRecords(XmlReadPlan.text(context, encoding), recordPath, new FieldNames("@", qualified), Map.of(),
                null);
    }

    private static void survey(XmlEvents events, RecordMeter meter, Place document) throws XMLStreamException {
        Place open = document;
        int elements = 0;
        while (elements < MOST_NODES && events.current().hasNext()) {
            int event = events.next();
            meter.restart(events.line());
            if (event == XMLStreamConstants.START_ELEMENT) {
                elements++;
                open = open.enter(events.current().getLocalName());
                for (int i = 0; i < events.current().getAttributeCount(); i++) {
                    open.hasAttributes |= !XmlEvents.declaresNamespace(events.current().getAttributeLocalName(i));
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open = Objects.requireNonNull(open.parent);
            }
        }
    }

    private static XmlOutline outline(Place document) {
        List<Place> places = new ArrayList<>(document.children.values());
        for (int i = 0; i < places.size(); i++) {
            places.addAll(places.get(i).children.values());
        }
        boolean qualified = places.stream().anyMatch(Place::hasNamesakes);
        Place record = places.stream().filter(Place::isBankEntry).findFirst()
                .or(() -> places.stream().skip(1).filter(Place::isListed)
                        .min(Comparator.<Place>comparingInt(place -> place.depth)
                                .thenComparingInt(place -> -place.count)))
                .orElseGet(document::innermostWrapped);
        FieldNames names = new FieldNames("@", qualified);
        List<String> path = new ArrayList<>();
        boolean leavesOut = false;
        for (Place step = record; step.parent != null; step = step.parent) {
            path.addFirst(names.ofElement(step.name));
            leavesOut |= step.parent.hasAttributes || step.parent.children.size() > 1;
        }
        return new XmlOutline(path.size() > 1 ? path : List.of(), qualified, leavesOut);
    }

    /** All the elements that one path leads to. */
    private static final class Place {
        private final String name;
        private final @Nullable Place parent;
        private final int depth;
        private final Map<String, Place> children = new LinkedHashMap<>();
        private int count;
        private int lastParent;
        private boolean repeats;
        private boolean hasAttributes;

        Place(String name, @Nullable Place parent) {
            this.name = name;
            this.parent = parent;
            this.depth = parent == null ? 0 : parent.depth + 1;
        }

        Place enter(String childName) {
            Place child = children.computeIfAbsent(childName, key -> new Place(key, this));
            child.repeats |= child.count > 0 && child.lastParent == count;
            child.lastParent = count;
            child.count++;
            return child;
        }

        /** Whether it has fields, and either repeats or stands in its own plural, as in {@code orders/order}. */
        boolean isListed() {
            boolean inPlural = parent != null && parent.name.startsWith(name) && parent.name.endsWith("s");
            return hasFields() && (repeats || inPlural);
        }

        boolean isBankEntry() {
            return parent != null && BANK_ENTRIES.contains(
                    FieldNames.UNQUALIFIED.ofElement(parent.name) + "/" + FieldNames.UNQUALIFIED.ofElement(name));
        }

        /** Goes down through the elements that only wrap another. */
        Place innermostWrapped() {
            Place only = children.size() == 1 ? children.values().iterator().next() : null;
            return only != null && (only.hasFields() || only.repeats) ? only.innermostWrapped() : this;
        }

        boolean hasNamesakes() {
            return children.keySet().stream().map(FieldNames.UNQUALIFIED::ofElement).distinct().count() < children
                    .size();
        }

        private boolean hasFields() {
            return hasAttributes || !children.isEmpty();
        }
    }
}
