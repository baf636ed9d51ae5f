package org.stridelab.protocols.tables;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.util.ZipEntrySource;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.stridelab.protocols.files.BadInputException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads xlsx cells as the text that their author sees, with POI's streaming reader. No formula is worked out. */
final class Workbook {
    private static final int MAX_SHEETS = 1000;

    private final XSSFReader reader;
    private final WorkbookLimits limits;

    /** The visible sheets' ids, by their names. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private final ReadOnlySharedStringsTable sharedTexts;
    private final List<NumberFormat> styles = new ArrayList<>();
    private boolean datesFrom1904;

    private Workbook(OPCPackage parts, WorkbookLimits limits) throws IOException, SAXException, OpenXML4JException {
        this.limits = limits;
        reader = new XSSFReader(parts, true);
        // It begins empty, so that the real texts reach it through the limits.
        sharedTexts = new ReadOnlySharedStringsTable(InputStream.nullInputStream(), false);
        for (PackagePart part : parts.getPartsByContentType(XSSFRelation.SHARED_STRINGS.getContentType())) {
            limits.parse(part.getInputStream(), sharedTexts);
        }
        for (PackagePart part : parts.getPartsByContentType(XSSFRelation.STYLES.getContentType())) {
            limits.parse(part.getInputStream(), new Styles());
        }
        limits.parse(reader.getWorkbookData(), new Contents());
    }

    /**
     * Gives the header and each row after it, from the wanted sheet or else the first visible one that has a header.
     * One workbook is read at a time, since the smallest may unpack to the limit.
     */
    static synchronized Table.Origin readFromHeader(
            String source,
            byte[] bytes,
            Table.Limits limits,
            String wanted,
            Predicate<Table.Row> isHeader,
            Consumer<Table.Row> rows) {
        WorkbookLimits counted = new WorkbookLimits(source, limits);
        // The package is not closed, since that would save it.
        try (ZipEntrySource zip = counted.open(bytes)) {
            return new Workbook(OPCPackage.open(zip, OPCComplianceFlags.disableAll()), counted)
                    .readFromHeader(wanted, isHeader, rows);
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | SAXException | OpenXML4JException | RuntimeException e) {
            throw counted.refusal();
        }
    }

    private Table.Origin readFromHeader(String wanted, Predicate<Table.Row> isHeader, Consumer<Table.Row> found)
            throws IOException, SAXException, OpenXML4JException {
        List<String> filled = new ArrayList<>();
        for (String sheet : sheets.keySet()) {
            if (headerLine(sheet, row -> true, 0) > 0) {
                filled.add(sheet);
            }
        }
        for (String sheet : filled) {
            int header =
                    wanted.isEmpty() || wanted.equals(sheet) ? headerLine(sheet, isHeader, Table.MAX_TITLE_ROWS) : 0;
            if (header > 0) {
                return new Table.Origin(sheet, List.copyOf(filled), readFrom(sheet, header, found));
            }
        }
        return Table.Origin.NONE;
    }

    /** A title may hold a key heading too, so of the rows that do, the first of the widest is the header; 0 if none. */
    private int headerLine(String sheet, Predicate<Table.Row> isHeader, int rowsAfterFirst)
            throws IOException, SAXException, OpenXML4JException {
        class Search implements SheetRows.Listener {
            private Table.Row header = new Table.Row(0, List.of());
            private int seen;

            @Override
            public boolean row(Table.Row row, boolean hidden) {
                if (row.outdoes(header) && isHeader.test(row)) {
                    header = row;
                }
                return header.cells().isEmpty() || ++seen <= rowsAfterFirst;
            }
        }
        Search search = new Search();
        read(sheet, search);
        return search.header.line();
    }

    /** Returns the lines that are hidden. */
    private List<Integer> readFrom(String sheet, int headerLine, Consumer<Table.Row> found)
            throws IOException, SAXException, OpenXML4JException {
        List<Integer> hiddenLines = new ArrayList<>();
        read(sheet, (row, hidden) -> {
            if (row.line() >= headerLine && !row.cells().isEmpty()) {
                if (hidden) {
                    limits.keep("");
                    hiddenLines.add(row.line());
                }
                found.accept(row);
            }
            return true;
        });
        return List.copyOf(hiddenLines);
    }

    private void read(String sheet, SheetRows.Listener listener) throws IOException, SAXException, OpenXML4JException {
        try {
            limits.parse(reader.getSheet(sheets.get(sheet)), new SheetRows(sharedTexts, limits, this::show, listener));
        } catch (SheetRows.Enough expected) {
            // The rest of the sheet is left packed.
        }
    }

    private String show(double number, int style) {
        return (style >= 0 && style < styles.size() ? styles.get(style) : NumberFormat.GENERAL)
                .show(number, datesFrom1904);
    }

    /** POI's own list does not say which sheets are hidden. */
    private final class Contents extends DefaultHandler {
        @Override
        public void startElement(String uri, String name, String fullName, Attributes attributes) {
            if (name.equals("workbookPr")) {
                datesFrom1904 |= SheetRows.isSet(attributes, "date1904");
            } else if (name.equals("sheet") && List.of("", "visible").contains(kept(attributes, "state"))) {
                sheets.put(kept(attributes, "name"), kept(attributes, "id"));
                limits.require(sheets.size() <= MAX_SHEETS, "has more than the limit of " + MAX_SHEETS + " sheets");
            }
        }
    }

    /** POI's table of styles holds their whole XML in memory. */
    private final class Styles extends DefaultHandler {
        private final Map<String, NumberFormat> own = new HashMap<>();
        private boolean ofCells;

        @Override
        public void startElement(String uri, String name, String fullName, Attributes attributes) {
            if (name.equals("numFmt")) {
                own.put(kept(attributes, "numFmtId"), NumberFormat.of(kept(attributes, "formatCode")));
            } else if (name.equals("xf") && ofCells) {
                String id = kept(attributes, "numFmtId");
                styles.add(own.getOrDefault(id, NumberFormat.builtIn(id)));
            }
            ofCells |= name.equals("cellXfs");
        }

        @Override
        public void endElement(String uri, String name, String fullName) {
            ofCells &= !name.equals("cellXfs");
        }
    }

    /** An attribute in any namespace; empty where the element has none. */
    private String kept(Attributes attributes, String name) {
        for (int at = 0; at < attributes.getLength(); at++) {
            if (attributes.getLocalName(at).equals(name)) {
                return limits.keep(attributes.getValue(at));
            }
        }
        return limits.keep("");
    }
}
