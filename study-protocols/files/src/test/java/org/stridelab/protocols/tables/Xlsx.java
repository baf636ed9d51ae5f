package org.stridelab.protocols.tables;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Workbooks that no spreadsheet would write. */
final class Xlsx {
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/";

    private Xlsx() {}

    /** The first row is "code", which is shared text 0; style 0 is a date and style 1 pads to three digits. */
    static Map<String, byte[]> parts(String rows, String sharedTexts) {
        Map<String, byte[]> parts = new TreeMap<>();
        Map.of(
                        "[Content_Types].xml",
                        "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>"
                                + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                                + "<Default Extension='xml' ContentType='application/xml'/>"
                                + "<Override PartName='/xl/t.xml' ContentType='" + TYPE + "sharedStrings+xml'/>"
                                + "<Override PartName='/xl/f.xml' ContentType='" + TYPE + "styles+xml'/></Types>",
                        "_rels/.rels",
                        "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
                                + "<Relationship Id='1' Type='" + RELATION
                                + "officeDocument' Target='xl/workbook.xml'/></Relationships>",
                        "xl/workbook.xml",
                        "<workbook xmlns:r='r'><sheets><sheet name='A' r:id='1'/></sheets></workbook>",
                        "xl/_rels/workbook.xml.rels",
                        "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
                                + "<Relationship Id='1' Type='" + RELATION
                                + "worksheet' Target='a.xml'/></Relationships>",
                        "xl/f.xml",
                        "<styleSheet><numFmt numFmtId='164' formatCode='000'/><cellXfs><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></styleSheet>",
                        "xl/t.xml",
                        "<sst><si><t>code</t></si>" + sharedTexts + "</sst>",
                        "xl/a.xml",
                        "<worksheet><sheetData><row><c t='s'><v>0</v></c></row>" + rows + "</sheetData></worksheet>")
                .forEach((name, xml) -> parts.put(name, xml.getBytes(StandardCharsets.UTF_8)));
        return parts;
    }

    static byte[] zip(Map<String, byte[]> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                ZipEntry entry = new ZipEntry(part.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(part.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
