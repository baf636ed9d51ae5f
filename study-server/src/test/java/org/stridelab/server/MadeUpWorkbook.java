package org.stridelab.server;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the parts of an xlsx file as Excel lays them out. */
public final class MadeUpWorkbook {
    /**
     * A cell such as {@code 165:3} is the number 3 in the format 165, and any other is text. The formats are Excel's own
     * 11 (0.00E+00) and 16 (d-mmm), and 164 to 166 for 0, 00 and 000.
     */
    public record Sheet(String name, boolean hidden, List<List<String>> rows) {}

    private static final List<String> FORMATS = List.of("0", "11", "16", "164", "165", "166");
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private MadeUpWorkbook() {}

    public static byte[] of(Sheet... sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "[Content_Types].xml",
                "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>"
                        + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + "<Default Extension='xml' ContentType='application/xml'/>"
                        + "<Override PartName='/xl/workbook.xml' ContentType='" + TYPE + "sheet.main+xml'/>"
                        + "<Override PartName='/xl/styles.xml' ContentType='" + TYPE + "styles+xml'/></Types>");
        parts.put(
                "xl/styles.xml",
                "<styleSheet><numFmts>"
                        + each(
                                3,
                                at -> "<numFmt numFmtId='%s' formatCode='%s'/>".formatted(164 + at, "0".repeat(at + 1)))
                        + "</numFmts><cellXfs>"
                        + each(FORMATS.size(), at -> "<xf numFmtId='" + FORMATS.get(at) + "'/>")
                        + "</cellXfs></styleSheet>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='" + RELATIONS + "'><sheets>"
                        + each(
                                sheets.length,
                                at -> "<sheet name='%s' sheetId='%s' r:id='r%s'%s/>"
                                        .formatted(
                                                sheets[at].name(),
                                                at + 1,
                                                at,
                                                sheets[at].hidden() ? " state='hidden'" : ""))
                        + "</sheets></workbook>");
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
                        + each(
                                sheets.length,
                                at -> "<Relationship Id='r%s' Type='%s/worksheet' Target='worksheets/%s.xml'/>"
                                        .formatted(at, RELATIONS, at))
                        + "</Relationships>");
        for (int at = 0; at < sheets.length; at++) {
            List<List<String>> rows = sheets[at].rows();
            parts.put(
                    "xl/worksheets/" + at + ".xml",
                    "<worksheet><sheetData>" + each(rows.size(), row -> row(row + 1, rows.get(row)))
                            + "</sheetData></worksheet>");
        }
        parts.put(
                "_rels/.rels",
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
                        + "<Relationship Id='r' Type='" + RELATIONS
                        + "/officeDocument' Target='xl/workbook.xml'/></Relationships>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static String row(int line, List<String> cells) {
        return "<row r='" + line + "'>" + each(cells.size(), at -> cell((char) ('A' + at) + "" + line, cells.get(at)))
                + "</row>";
    }

    private static String cell(String address, String content) {
        String[] number = content.split(":", -1);
        return number.length == 2
                ? "<c r='%s' s='%s'><v>%s</v></c>".formatted(address, FORMATS.indexOf(number[0]), number[1])
                : "<c r='%s' t='inlineStr'><is><t>%s</t></is></c>".formatted(address, content);
    }

    private static String each(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }
}
