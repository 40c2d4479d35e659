package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook written by hand, as other programs spell one. */
public final class Book {
    /**
     * Styles 1 to 6: a built-in date, a date-time, a time, an elapsed time, and two that only look like dates.
     * 7 to 10: padding zeros, a Thai date, a Thai time, and a bare AM/PM.
     */
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yyyy\\ h:mm"/>
            <numFmt numFmtId="165" formatCode="[h]:mm"/><numFmt numFmtId="166" formatCode='0 "days"'/>
            <numFmt numFmtId="167" formatCode="[Red]0\\m;General"/>
            <numFmt numFmtId="168" formatCode="000\\-00"/><numFmt numFmtId="169" formatCode="AM/PM"/></numFmts>
            <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="20"/><xf numFmtId="165"/>
            <xf numFmtId="166"/><xf numFmtId="167"/><xf numFmtId="168"/><xf numFmtId="81"/><xf numFmtId="76"/>
            <xf numFmtId="169"/></cellXfs></styleSheet>""";

    private final Map<String, String> parts = new LinkedHashMap<>();

    Book(String rows) {
        parts.put("_rels/.rels", links(link("1", "officeDocument", "/xl/workbook.xml")));
        parts.put("xl/_rels/workbook.xml.rels", links(link("a", "worksheet", "hidden.xml")
                + link("b", "worksheet", "../xl/Sheet.xml") + link("c", "styles", "styles.xml")
                + link("d", "sharedStrings", "strings.xml")));
        parts.put("xl/hidden.xml", "<worksheet><sheetData>" + row(text("hidden")) + "</sheetData></worksheet>");
        parts.put("xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        parts.put("xl/styles.xml", STYLES);
        parts.put("xl/strings.xml", "<sst><si><r><t>Ri</t></r><r><rPr/><t>ch</t></r><rPh><t>x</t></rPh></si></sst>");
        from1904(false);
    }

    public static String row(String cells) {
        return "<row>" + cells + "</row>";
    }

    public static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    Book from1904(boolean from1904) {
        return with("xl/workbook.xml", "<x:workbook xmlns:x='m' xmlns:r='r'><x:workbookPr date1904='" + from1904
                + "'/><x:sheets><x:sheet name='Lists' state='hidden' r:id='a'/><x:sheet name='Data' r:id='b'/>"
                + "</x:sheets></x:workbook>");
    }

    /** Visible sheets called S1, S2 and so on, each from what its {@code worksheet} element holds. */
    public static Book ofSheets(String afterSheets, String... contents) {
        Book book = new Book("");
        StringBuilder sheets = new StringBuilder();
        StringBuilder links = new StringBuilder(link("s", "styles", "styles.xml"));
        for (int number = 1; number <= contents.length; number++) {
            sheets.append("<sheet name='S%1$s' id='%1$s'/>".formatted(number));
            links.append(link(Integer.toString(number), "worksheet", number + ".xml"));
            book.with("xl/" + number + ".xml", "<worksheet>" + contents[number - 1] + "</worksheet>");
        }
        return book.with("xl/_rels/workbook.xml.rels", links(links.toString()))
                .with("xl/workbook.xml", "<workbook><sheets>" + sheets + "</sheets>" + afterSheets + "</workbook>");
    }

    Book with(String part, String xml) {
        parts.put(part, xml);
        return this;
    }

    public byte[] bytes() {
        return bytes(Deflater.BEST_SPEED);
    }

    byte[] bytes(int level) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(level);
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException unexpected) {
            throw new UncheckedIOException(unexpected);
        }
        return bytes.toByteArray();
    }

    private static String links(String links) {
        return "<Relationships>" + links + "</Relationships>";
    }

    private static String link(String id, String role, String target) {
        return "<Relationship Id='" + id + "' Type='urn:roles/" + role + "' Target='" + target + "'/>";
    }
}
