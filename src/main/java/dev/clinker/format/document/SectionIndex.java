package dev.clinker.format.document;

import dev.clinker.format.BadFile;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.Closeable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The sections of each record, in a file that may repeat them. A first pass through the file notes records and sections
 * in file order. The second then asks for each record's document in turn.
 *
 * <p>A section that is first met before any record is a header, and holds for the records after it. Any other is a
 * trailer, and holds for those before it. So is one that ends an empty first batch and then the batch with the first
 * records. The changes wait in a sort, so memory does not grow with the file.
 */
public final class SectionIndex implements Closeable {
    private final ExternalSort sort;
    private final SortWriter changes;
    private final Map<String, Progress> progress = new LinkedHashMap<>();
    private long recordsNoted;

    private @Nullable SortCursor cursor;
    private boolean changeWaits;
    private long recordsGiven;
    private Document document = Document.PLAIN;

    /** Where one section stands in the first pass. Places count the records before them. */
    private static final class Progress {
        private long scopeStart;
        private long lastPlace;
        private @Nullable Value last;
        private boolean isTrailer;
        /** Whether its lines so far stand in batches without records, and so do not show it to be a header. */
        private boolean onlyInEmptyBatches;
    }

    public SectionIndex(SpillSpace spill) {
        this.sort = spill.newSort();
        this.changes = new SortWriter(spill, sort);
    }

    public void noteRecord() {
        recordsNoted++;
    }

    /** Notes the start of a parent element, whose records get only the sections that it holds itself. */
    public void noteScope(String section) {
        Progress state = progressOf(section);
        if (state.last != null) {
            change(recordsNoted, section, Value.NULL);
        }
        state.scopeStart = recordsNoted;
        state.last = null;
    }

    /** Notes a section that is a line. Records below the last trailer get none. */
    public void noteLine(String section, Value fields) {
        Progress state = progressOf(section);
        if (state.last != null && state.lastPlace == 0 && !state.isTrailer) {
            noteReturn(state);
        }
        if (note(section, fields)) {
            change(recordsNoted, section, Value.NULL);
        }
    }

    /**
     * Notes a section that is an element. If its scope has no other, it holds for all the records there.
     *
     * @throws BadFile if it differs from the one before, and no record between them tells whose is which
     */
    public void noteElement(String section, Value fields, long line) {
        Progress state = progressOf(section);
        if (state.last == null) {
            note(section, fields);
        } else if (state.lastPlace < recordsNoted) {
            noteLine(section, fields);
        } else if (!Values.equal(state.last, fields)) {
            throw new BadFile("line %s: section `%s` stands again with other values, so its `xml_path` does not say "
                    .formatted(line, section) + "which is meant; pick one with a filter in a column's `path`, under "
                    + "`options.within`", line);
        }
    }

    /** The document of the next record. The first call ends the first pass. */
    public Document nextDocument() {
        if (cursor == null) {
            cursor = changes.sorted();
            changeWaits = cursor.advance();
        }
        SequencedMap<String, Value> sections = null;
        while (changeWaits && KeyEncoder.readLong(cursor.bytes(), cursor.keyStart()) <= recordsGiven) {
            sections = sections == null ? new LinkedHashMap<>(document.sections().entries()) : sections;
            ValueDecoder change = new ValueDecoder(cursor.bytes(), cursor.payloadStart());
            sections.put(change.read().toString(), Values.detach(change.read()));
            changeWaits = cursor.advance();
        }
        if (sections != null) {
            sections.values().removeIf(NullValue.class::isInstance);
            document = new Document(0, 0, new MapValue(sections));
        }
        recordsGiven++;
        return document;
    }

    @Override
    public void close() {
        sort.close();
    }

    /**
     * Notes that a section from above the first record stands again. If it is a header, it starts a new batch, and the
     * sections that first came after it belong to the batch before.
     */
    private void noteReturn(Progress returning) {
        returning.isTrailer = returning.onlyInEmptyBatches && recordsNoted > 0;
        returning.onlyInEmptyBatches = false;
        if (returning.isTrailer) {
            return;
        }
        boolean isLater = false;
        for (Progress other : progress.values()) {
            if (isLater) {
                other.onlyInEmptyBatches = recordsNoted == 0;
            }
            isLater |= other.equals(returning);
        }
    }

    /** Says whether the section is a trailer. */
    private boolean note(String section, Value fields) {
        Progress state = progressOf(section);
        if (state.last == null) {
            state.isTrailer = recordsNoted > state.scopeStart;
            state.lastPlace = state.scopeStart;
        }
        change(state.isTrailer ? state.lastPlace : recordsNoted, section, fields);
        state.last = fields;
        state.lastPlace = recordsNoted;
        return state.isTrailer;
    }

    /** The sort is stable, so of two changes at one place the later holds. */
    private void change(long place, String section, Value fields) {
        ByteBuilder key = new ByteBuilder();
        KeyEncoder.appendLong(key, place);
        ByteBuilder payload = new ByteBuilder();
        ValueEncoder.write(payload, StringValue.of(section));
        ValueEncoder.write(payload, fields);
        changes.add(key, payload);
    }

    private Progress progressOf(String section) {
        return progress.computeIfAbsent(section, unused -> new Progress());
    }
}
