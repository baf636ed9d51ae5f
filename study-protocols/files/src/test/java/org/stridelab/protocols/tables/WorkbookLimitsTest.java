package org.stridelab.protocols.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookLimitsTest {
    private static final String LONG_TEXT = "<si><t>" + "a".repeat(30_000) + "</t></si>";

    private static List<String> codes(byte[] workbook) {
        return Table.read("t.xlsx", workbook, new Table.Limits(1 << 17, 1000, 5000), List.of("code")).rows().stream()
                .map(row -> row.cells().get(0))
                .toList();
    }

    private static List<String> codes(String rows, String sharedTexts) {
        return codes(Xlsx.zip(Xlsx.parts(rows, sharedTexts)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>1</v></c><c r='ZZZZZZZZ2000000000'><v>2</v></c> | 1
            <c t='s'><v>1</v></c>                                 | 山 & 田
            <c s='1'><f t='shared' si='9'>A1+1</f><v>7</v></c>    | 007
            <c t='str'><f>A1</f><v>007</v></c>                    | 007
            <c s='0'><v>46447.5</v></c>                           | 2027-03-01T12:00
            <c s='0'><v>59</v></c>                                | 1900-02-28
            <c t='inlineStr'><is><t>a_x002D_b</t><rPh><t>c</t></rPh></is></c><c/> | a-b
            <c t='e'/>                                            | #N/A
            <c t='b'><v>1</v></c>                                 | true
            <c t='e'><v>#DIV/0!</v></c>                           | #DIV/0!
            <c><v>1e-2000000000</v></c>                           | 0
            """)
    void onlyACellsValueIsRead(String cells, String shown) {
        String richText = "<si><r><t>山 </t></r><r><t>&amp; 田</t></r><rPh><t>やまだ</t></rPh></si>";
        assertThat(codes("<row>" + cells + "</row>", richText)).containsExactly(shown);
    }

    @Test
    void datesMayCountFrom1904() {
        Map<String, byte[]> parts = Xlsx.parts("<row><c s='0'><v>1</v></c></row>", "");
        parts.put(
                "xl/workbook.xml",
                "<workbook><workbookPr date1904='1'/><sheet name='A' id='1'/></workbook>"
                        .getBytes(StandardCharsets.UTF_8));
        assertThat(codes(Xlsx.zip(parts))).containsExactly("1904-01-02");
    }

    @Test
    void whatIsSmallButExpandsIsRefused() {
        assertThat(codes("<row><c t='s'><v>1</v></c></row>", LONG_TEXT))
                .singleElement()
                .asString()
                .hasSize(30_000);
        assertThatThrownBy(() -> codes("<row><c t='s'><v>1</v></c></row>".repeat(900), LONG_TEXT))
                .hasMessageContaining("unpacks to more than");
        assertThatThrownBy(() -> codes("", "<si/>".repeat(300_000))).hasMessageContaining("more text than the limit");
        assertThatThrownBy(() -> codes("<row><c><v>" + "7".repeat(40_000) + "</v></c></row>", ""))
                .hasMessageContaining("a cell of more than 32767");
        assertThatThrownBy(() -> codes("<row x='" + "7".repeat(1 << 21) + "'/>", ""))
                .hasMessageContaining("more than 1 MB");
        assertThatThrownBy(() -> codes("<a>".repeat(100), "")).hasMessageContaining("nested more than 64");
    }

    @Test
    void sizesThatTheArchiveUnderstatesAreNotBelieved() {
        ByteBuffer zip = ByteBuffer.wrap(Xlsx.zip(Xlsx.parts("<row/>".repeat(500_000), "")))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < zip.limit() - 28; at++) {
            if (zip.getInt(at) == 0x02014b50) {
                zip.putInt(at + 24, 100);
            }
        }
        assertThatThrownBy(() -> codes(zip.array())).hasMessageContaining("unpacks to more than");
    }

    @Test
    void whatPoiOrItsParserWouldKeepIsBounded() {
        String tags =
                IntStream.range(0, 11_000).mapToObj(at -> "<a" + at + "/>").collect(Collectors.joining());
        assertThatThrownBy(() -> codes(tags, "")).hasMessageContaining("kinds of tag");
        Map<String, byte[]> parts = Xlsx.parts("", "");
        parts.put("_rels/.rels", ("<a>" + "<b/>".repeat(400_000) + "</a>").getBytes(StandardCharsets.UTF_8));
        assertThatThrownBy(() -> codes(Xlsx.zip(parts))).hasMessageContaining("more than 1 MB");
    }

    @Test
    void aDamagedCellDoesNotPassForAnEmptyOne() {
        assertThat(codes("<row><c t='s'><v/></c></row>", "")).isEmpty();
        assertThatThrownBy(() -> codes("<row><c t='s'><v>x</v></c></row>", "")).hasMessageContaining("damaged cell");
    }

    @Test
    void strictOpenXmlIsReadToo() {
        Map<String, byte[]> parts = Xlsx.parts("<row><c s='1'><v>7</v></c></row>", "");
        parts.replaceAll((name, xml) -> new String(xml, StandardCharsets.UTF_8)
                .replace("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument")
                .replaceAll(
                        "<(worksheet|sst|styleSheet)>", "<$1 xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main'>")
                .getBytes(StandardCharsets.UTF_8));
        assertThat(codes(Xlsx.zip(parts))).containsExactly("007");
    }
}
