package dev.clinker.format.xlsx;

import dev.clinker.format.FileMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How each of a workbook's cell styles shows its value. */
final class CellStyles {
    private static final int BYTES_PER_FORMAT = 80;
    private static final int BYTES_PER_STYLE = 32;
    /** A longer run of zeros is no id's. */
    private static final int MOST_PADDING = 64;
    private static final Style GENERAL = new Style(NumberFormatKind.NUMBER, 0, false);

    private final Map<Integer, Style> formats = new HashMap<>();
    private final List<Style> styles = new ArrayList<>();

    /**
     * @param leastDigits to which a number is padded with zeros
     * @param quoted whether the cell was typed with a leading apostrophe, so that even blank text is a value
     */
    record Style(NumberFormatKind look, int leastDigits, boolean quoted) {}

    void read(PartReader part, FileMemory memory) throws IOException {
        boolean inFormats = false;
        boolean inCellStyles = false;
        while (part.nextElement()) {
            if (part.depth() == 2) {
                inFormats = part.is("numFmts");
                inCellStyles = part.is("cellXfs");
            } else if (inFormats && part.is("numFmt")) {
                memory.reserve(BYTES_PER_FORMAT);
                String code = part.attribute("formatCode");
                formats.put(part.number("numFmtId", 0),
                        new Style(NumberFormatKind.ofCode(code),
                                Math.min(NumberFormatKind.leastDigits(code), MOST_PADDING), false));
            } else if (inCellStyles && part.is("xf")) {
                memory.reserve(BYTES_PER_STYLE);
                int id = part.number("numFmtId", 0);
                Style format = formats.getOrDefault(id, new Style(NumberFormatKind.ofBuiltIn(id), 0, false));
                styles.add(new Style(format.look, format.leastDigits, part.flag("quotePrefix")));
            }
        }
    }

    Style get(int index) {
        return index < styles.size() ? styles.get(index) : GENERAL;
    }
}
