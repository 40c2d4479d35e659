package dev.clinker.format.xlsx;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All of a written workbook but its rows. */
final class Boilerplate {
    static final String SHEET_END = "</sheetData></worksheet>";
    static final int GENERAL_STYLE = 0;
    static final int HEADER_STYLE = 1;
    /** As if typed after an apostrophe, which is how a spreadsheet tells blank text from no value. */
    static final int QUOTED_STYLE = 2;
    static final int DATE_STYLE = 3;
    static final int DATE_TIME_STYLE = 4;

    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = SCHEMAS + "spreadsheetml/2006/main";
    private static final String ROLES = SCHEMAS + "officeDocument/2006/relationships";
    private static final String MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml";
    private static final int FIRST_CUSTOM_FORMAT = 164;
    private static final int NARROWEST_COLUMN = 12;
    /** Room for a date-time, and for any number that is written with a fixed style. */
    private static final int NUMBER_COLUMN = 20;
    private static final int WIDEST_COLUMN = 60;

    /** Of the styles from {@link #DATE_STYLE} on. */
    private static final List<String> FORMATS = Stream.concat(Stream.of("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "0"),
            IntStream.rangeClosed(1, Cell.Numeric.MOST_DIGITS).mapToObj(scale -> "0." + "0".repeat(scale))).toList();

    private static final String FROZEN_HEADER = """
            <sheetViews><sheetView workbookViewId="0">\
            <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>""";

    private static final String STYLES = """
            <styleSheet xmlns="%s"><numFmts count="%s">%s</numFmts>\
            <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>\
            <font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill>\
            <fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
            <cellXfs count="%s">%s<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>\
            <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>%s</cellXfs>\
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""
            .formatted(MAIN, FORMATS.size(), forEachFormat(Boilerplate::format), FORMATS.size() + DATE_STYLE, style(0),
                    forEachFormat(Boilerplate::style));

    private Boilerplate() {}

    /** The style that shows exactly {@code scale} digits after the point, if a column has room for them. */
    static int decimalStyle(int scale) {
        return scale > Cell.Numeric.MOST_DIGITS ? GENERAL_STYLE : DATE_TIME_STYLE + 1 + scale;
    }

    /** @param number from 1 */
    static String sheetPart(int number) {
        return "xl/worksheets/sheet" + number + ".xml";
    }

    /** By name, in the order to write them in. */
    static Map<String, String> parts(List<String> sheetNames) {
        StringBuilder types = new StringBuilder();
        StringBuilder links = new StringBuilder();
        ByteBuilder sheets = new ByteBuilder();
        for (int number = 1; number <= sheetNames.size(); number++) {
            types.append("<Override PartName=\"/%s\" ContentType=\"%s.worksheet+xml\"/>".formatted(sheetPart(number),
                    MEDIA));
            links.append(link(number, "worksheet", sheetPart(number).substring("xl/".length())));
            XlsxEscapes.append(sheets.append("<sheet name=\""), StringValue.of(sheetNames.get(number - 1)));
            sheets.append("\" sheetId=\"%1$s\" r:id=\"rId%1$s\"/>".formatted(number));
        }
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("[Content_Types].xml", contentTypes(types.toString()));
        parts.put("_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml")));
        parts.put("xl/workbook.xml", """
                <workbook xmlns="%s" xmlns:r="%s"><bookViews><workbookView/></bookViews><sheets>%s</sheets>\
                </workbook>""".formatted(MAIN, ROLES, sheets));
        parts.put("xl/_rels/workbook.xml.rels", links(links + link(sheetNames.size() + 1, "styles", "styles.xml")));
        parts.put("xl/styles.xml", STYLES);
        return parts;
    }

    /** Columns get widths, since a date or number in too narrow a one shows as {@code ####}. */
    static String sheetStart(Schema columns, boolean hasHeader) {
        StringBuilder widths = new StringBuilder();
        for (int number = 1; number <= columns.size(); number++) {
            Column column = columns.column(number - 1);
            boolean narrow = Set.of(Kind.STRING, Kind.BOOL, Kind.DATE).contains(column.type().kind());
            int least = narrow ? NARROWEST_COLUMN : NUMBER_COLUMN;
            widths.append("<col min=\"%1$s\" max=\"%1$s\" width=\"%2$s\" customWidth=\"1\"/>"
                    .formatted(number, Math.clamp(column.name().length() + 2L, least, WIDEST_COLUMN)));
        }
        return "<worksheet xmlns=\"" + MAIN + "\">" + (hasHeader ? FROZEN_HEADER : "") + "<cols>" + widths
                + "</cols><sheetData>";
    }

    private static String contentTypes(String ofSheets) {
        return """
                <Types xmlns="%spackage/2006/content-types">\
                <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
                <Default Extension="xml" ContentType="application/xml"/>\
                <Override PartName="/xl/workbook.xml" ContentType="%2$s.sheet.main+xml"/>\
                <Override PartName="/xl/styles.xml" ContentType="%2$s.styles+xml"/>\
                %3$s</Types>""".formatted(SCHEMAS, MEDIA, ofSheets);
    }

    private static String links(String links) {
        return "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + links + "</Relationships>";
    }

    private static String link(int id, String role, String target) {
        return "<Relationship Id=\"rId%s\" Type=\"%s/%s\" Target=\"%s\"/>".formatted(id, ROLES, role, target);
    }

    private static String forEachFormat(IntFunction<String> element) {
        return IntStream.range(FIRST_CUSTOM_FORMAT, FIRST_CUSTOM_FORMAT + FORMATS.size())
                .mapToObj(element)
                .collect(Collectors.joining());
    }

    private static String format(int id) {
        return "<numFmt numFmtId=\"%s\" formatCode=\"%s\"/>".formatted(id, FORMATS.get(id - FIRST_CUSTOM_FORMAT));
    }

    private static String style(int format) {
        return "<xf numFmtId=\"%s\" fontId=\"0\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\"/>"
                .formatted(format);
    }
}
