package dev.clinker.format.xlsx;

import dev.clinker.format.BadFile;
import dev.clinker.format.FileMemory;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.convert.SerialDates;
import dev.clinker.format.xlsx.XlsxInput.SheetChoice;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.StringValue;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A workbook's index: its sheets, and the strings, styles and calendar that their cells refer to. */
final class Workbook {
    private static final String ROOT_LINKS = "_rels/.rels";
    private static final int BYTES_PER_ENTRY = 200;

    private final Archive archive;
    private final Map<String, Link> links;
    private final List<Sheet> sheets = new ArrayList<>();
    private final SharedStrings strings;
    private final CellStyles styles = new CellStyles();
    private DateSystem dates = DateSystem.FROM_1900;
    private boolean awaitsCalculation;

    /** @param role the last step of the link's type, such as {@code styles} */
    private record Link(String role, String part) {}

    /** @param part empty for a sheet that holds no cells, such as a chart */
    record Sheet(String name, boolean visible, String part) {}

    Workbook(Archive archive) throws IOException {
        this.archive = archive;
        String main = archive.has(ROOT_LINKS) ? withRole(linksOf(""), "officeDocument").orElse("") : "";
        if (!main.endsWith(".xml")) {
            throw noWorkbook();
        }
        this.links = linksOf(main);
        readIndex(archive.part(main));
        Optional<String> stringsPart = withRole(links, "sharedStrings").filter(archive::has);
        this.strings = new SharedStrings(stringsPart.isPresent() ? archive.part(stringsPart.get()) : null,
                archive.memory());
        Optional<String> stylesPart = withRole(links, "styles");
        if (stylesPart.isPresent()) {
            styles.read(archive.part(stylesPart.get()), archive.memory());
        }
    }

    DateSystem dates() {
        return dates;
    }

    List<String> sheetNames() {
        return sheets.stream().map(Sheet::name).toList();
    }

    Archive archive() {
        return archive;
    }

    SharedStrings strings() {
        return strings;
    }

    CellStyles styles() {
        return styles;
    }

    /** Whether its writer asks for every formula to be calculated, and so may have saved 0 in place of a result. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    /**
     * The worksheets that are chosen. {@code *} passes over blank ones, unless there is no other.
     *
     * @throws BadFile if there is none
     */
    List<Sheet> worksheets(SheetChoice choice) throws IOException {
        Stream<Sheet> matching = switch (choice) {
            case SheetChoice.AllVisible all -> sheets.stream().filter(Sheet::visible);
            case SheetChoice.Numbered(int number) -> sheets.stream().skip(number - 1L).limit(1);
            case SheetChoice.Named(String name) ->
                sheets.stream().filter(sheet -> sheet.name.equalsIgnoreCase(name)).limit(1);
        };
        List<Sheet> chosen = matching.filter(sheet -> !sheet.part.isEmpty()).toList();
        if (chosen.isEmpty()) {
            throw noSuch(choice);
        }
        List<Sheet> filled = new ArrayList<>();
        for (Sheet sheet : chosen) {
            if (chosen.size() == 1 || !isBlank(sheet)) {
                filled.add(sheet);
            }
        }
        return filled.isEmpty() ? chosen.subList(0, 1) : filled;
    }

    /** The rows below the first {@code skipped}, to be read to the end. */
    SheetRows rows(Sheet sheet, long skipped) throws IOException {
        return new SheetRows(archive.part(sheet.part), this, skipped);
    }

    /** The same, to look at the first few. */
    SheetRows topRows(Sheet sheet, long skipped) throws IOException {
        return new SheetRows(archive.top(sheet.part), this, skipped);
    }

    /** For when the chosen sheet proves to have no header: the others, if there are any. */
    String adviceOnSheets() {
        return sheets.size() < 2
                ? ""
                : "; if the table is on another worksheet, set `sheet` to one of " + NameList.quoted(sheetNames());
    }

    private boolean isBlank(Sheet sheet) throws IOException {
        try (SheetRows rows = topRows(sheet, 0)) {
            return rows.next() == null;
        }
    }

    private void readIndex(PartReader index) throws IOException {
        if (!index.nextElement() || !index.is("workbook")) {
            throw noWorkbook();
        }
        while (index.nextElement()) {
            if (index.depth() == 2 && index.is("workbookPr")) {
                dates = index.flag("date1904") ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
            } else if (index.is("calcPr")) {
                awaitsCalculation = index.flag("fullCalcOnLoad");
            } else if (index.is("sheet")) {
                Link link = links.get(index.attribute("id"));
                boolean visible = Set.of("", "visible").contains(index.attribute("state"));
                sheets.add(new Sheet(kept(XlsxEscapes.decode(index.attribute("name"))), visible,
                        link != null && link.role.equals("worksheet") ? link.part : ""));
            }
        }
    }

    /** By their ids. A link is only ever looked up in the archive. */
    private Map<String, Link> linksOf(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        PartReader list = archive.part(folder + "_rels/" + part.substring(folder.length()) + ".rels");
        Map<String, Link> found = new LinkedHashMap<>();
        while (list.nextElement()) {
            if (list.is("Relationship")) {
                String target = list.attribute("Target");
                String path = target.startsWith("/") ? target.substring(1) : folder + target;
                String role = StringUtils.substringAfterLast(list.attribute("Type"), '/');
                found.put(kept(list.attribute("Id")), new Link(kept(role), kept(withoutDotSteps(path))));
            }
        }
        return found;
    }

    private String kept(String text) {
        archive.memory().reserve(BYTES_PER_ENTRY + 2L * text.length());
        return text;
    }

    private BadFile noSuch(SheetChoice choice) {
        String wanted = switch (choice) {
            case SheetChoice.AllVisible all -> "that is visible";
            case SheetChoice.Numbered(int number) -> "with the number " + number;
            case SheetChoice.Named(String name) -> "named `" + name + "`";
        };
        return new BadFile("the workbook has no worksheet " + wanted + "; set `sheet` to one of its sheets, quoting a "
                + "name that is a number: " + NameList.quoted(sheetNames()));
    }

    private static String withoutDotSteps(String path) {
        List<String> steps = new ArrayList<>();
        for (String step : StringUtils.split(path, '/')) {
            if (step.equals("..") && !steps.isEmpty()) {
                steps.removeLast();
            } else if (!step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    private static Optional<String> withRole(Map<String, Link> links, String role) {
        return links.values().stream().filter(link -> link.role.equals(role)).map(Link::part).findFirst();
    }

    private static BadFile noWorkbook() {
        return new BadFile("the file is a zip archive, but not an xlsx workbook; save an `.ods` or `.xlsb` file as "
                + "`.xlsx`, and unpack an archive first");
    }

    /**
     * The texts that cells refer to by number, packed into blocks of UTF-8. They are read only as far as they are asked
     * for, so that a look at the first rows stays short.
     */
    static final class SharedStrings {
        private static final int BLOCK_BYTES = 32 * 1024;
        /** For each string: its block, its start and its end. */
        private static final int STRIDE = 3;

        private final FileMemory memory;
        private final List<byte[]> blocks = new ArrayList<>(List.of(new byte[0]));
        private @Nullable PartReader unread;
        private int used;
        private int[] places = new int[0];
        private int count;

        /** @param part null if the workbook has none */
        SharedStrings(@Nullable PartReader part, FileMemory memory) {
            this.unread = part;
            this.memory = memory;
        }

        /** Reads the part to its end, where its checksum is checked. */
        void readRest() throws IOException {
            readUpTo(Integer.MAX_VALUE);
        }

        StringValue get(int index) throws IOException {
            readUpTo(index);
            if (index >= count) {
                throw Archive.damaged("a cell refers to the shared string " + index + ", of " + count);
            }
            int at = index * STRIDE;
            return StringValue.slice(blocks.get(places[at]), places[at + 1], places[at + 2]);
        }

        private void readUpTo(int index) throws IOException {
            while (unread != null && count <= index) {
                if (!unread.nextElement()) {
                    unread = null;
                } else if (unread.is("si")) {
                    add(unread.richText());
                }
            }
        }

        private void add(StringValue text) {
            int length = text.byteLength();
            if (length > blocks.getLast().length - used) {
                int size = Math.max(length, BLOCK_BYTES);
                memory.reserve(size);
                blocks.add(new byte[size]);
                used = 0;
            }
            int at = count * STRIDE;
            if (at == places.length) {
                int more = STRIDE * (count / 2 + 1);
                memory.reserve((long) more * Integer.BYTES);
                places = Arrays.copyOf(places, at + more);
            }
            System.arraycopy(text.bytes(), text.start(), blocks.getLast(), used, length);
            places[at] = blocks.size() - 1;
            places[at + 1] = used;
            places[at + 2] = used + length;
            used += length;
            count++;
        }
    }

    /** Which day a workbook counts its dates from. */
    enum DateSystem {
        /** It has a 29 February 1900, and nothing before that year. */
        FROM_1900,
        FROM_1904;

        /** Of 1 March 1900, from which on {@link #FROM_1900} counts as {@link SerialDates#DAY_ZERO} says. */
        static final int FIRST_PLAIN_SERIAL = 61;
        private static final DateValue START_OF_1904 = DateValue.of(LocalDate.of(1904, 1, 1));

        /** Null if there is no such moment. */
        @Nullable
        DateTimeValue moment(double serial) {
            if (this == FROM_1904) {
                return SerialDates.toDateTime(serial, START_OF_1904);
            }
            if (serial >= FIRST_PLAIN_SERIAL) {
                return SerialDates.toDateTime(serial, SerialDates.DAY_ZERO);
            }
            boolean beforeLeapDay = serial >= 1 && serial < FIRST_PLAIN_SERIAL - 1;
            return beforeLeapDay ? SerialDates.toDateTime(serial + 1, SerialDates.DAY_ZERO) : null;
        }
    }
}
