package dev.clinker.record;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The context that a row was read in. Rows of one document share the instance.
 *
 * @param number which document of its file the row is in; 0 in a format where the file is one document
 * @param frame which frame of its file, likewise: a message in HL7 and SWIFT, an interchange in X12 and EDIFACT
 * @param message its message's place in its file, from 1; 0 in a format without messages
 * @param sections from section name to a map of its fields, as {@code $doc} reads them. Names that start with
 *        {@code $} are private to a format, which keeps there what its writer echoes.
 */
public record Document(long number, long frame, long message, MapValue sections) {
    public static final Document PLAIN = new Document(0, 0, MapValue.EMPTY);

    /** The private section, and its one field, that names a row's worksheet. */
    public static final String SHEET = "$sheet";

    /** In a format without messages. */
    public Document(long number, long frame, MapValue sections) {
        this(number, frame, 0, sections);
    }

    /**
     * One document, and one frame, whose rows may come from any files.
     *
     * @param maker tells it from the job's other such documents; not negative
     */
    public static Document spanningFiles(int maker, MapValue sections) {
        return new Document(-1L - maker, -1L - maker, sections);
    }

    /** Of the rows of one worksheet. A workbook is one document, whatever its sheets. */
    public static Document ofSheet(String name) {
        MapValue section = new MapValue(new LinkedHashMap<>(Map.of(SHEET, StringValue.of(name))));
        return new Document(0, 0, new MapValue(new LinkedHashMap<>(Map.of(SHEET, section))));
    }

    /** The name of the worksheet; null in any other format. */
    public Value sheet() {
        return sections.get(SHEET) instanceof MapValue section ? section.get(SHEET) : Value.NULL;
    }

    boolean spansFiles() {
        return number < 0;
    }
}
