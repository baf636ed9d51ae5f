package org.stridelab.protocols.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.TypedText;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.XMLFilterImpl;

/** Makes rows of the cells that POI reports, and notes what POI does not pass on: a cell's type and whether its row is hidden. */
final class SheetRows extends XMLFilterImpl implements XSSFSheetXMLHandler.SheetContentsHandler {
    interface Listener {
        /** Returns whether more rows are wanted. */
        boolean row(Table.Row row, boolean hidden);
    }

    /** Ends the parsing of a sheet early. */
    static final class Enough extends RuntimeException {}

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final WorkbookLimits limits;
    private final BiFunction<Double, Integer, String> numberInStyle;
    private final Listener listener;
    private final List<String> cells = new ArrayList<>();
    private boolean hidden;
    private int column;
    private String type = "";
    private int style;
    private boolean phonetic;
    private boolean hasValue;

    SheetRows(
            SharedStrings texts,
            WorkbookLimits limits,
            BiFunction<Double, Integer, String> numberInStyle,
            Listener listener) {
        this.limits = limits;
        this.numberInStyle = numberInStyle;
        this.listener = listener;
        // Without styles POI gives numbers as they are stored. With them it would round each to the places shown.
        setContentHandler(new XSSFSheetXMLHandler(null, texts, this, null, false));
    }

    static boolean isSet(Attributes attributes, String flag) {
        return "1".equals(attributes.getValue(flag)) || "true".equals(attributes.getValue(flag));
    }

    @Override
    public void startElement(String uri, String name, String fullName, Attributes attributes) throws SAXException {
        if (name.equals("row")) {
            hidden = isSet(attributes, "hidden");
        } else if (name.equals("c")) {
            hasValue = false;
            String address = attributes.getValue("r");
            column = address == null ? column + 1 : columnOf(address);
            type = Objects.requireNonNullElse(attributes.getValue("t"), "n");
            style = Integer.parseInt(Objects.requireNonNullElse(attributes.getValue("s"), "-1"));
            if (type.equals("e")) {
                put("#N/A");
            }
        }
        phonetic |= name.equals("rPh");
        super.startElement(uri, name, fullName, attributes);
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        hasValue = true;
        super.characters(text, start, phonetic ? 0 : length);
    }

    @Override
    public void endElement(String uri, String name, String fullName) throws SAXException {
        phonetic &= !name.equals("rPh");
        super.endElement(uri, name, fullName);
    }

    @Override
    public void startRow(int index) {
        cells.clear();
        column = -1;
    }

    @Override
    public void cell(@Nullable String address, @Nullable String value, @Nullable Comment comment) {
        // POI only logs that it found no shared text, and the cell would pass for empty.
        limits.require(value != null || !hasValue, "has a damaged cell; save it again as xlsx or CSV");
        String text = Objects.requireNonNullElse(value, "");
        limits.countUnpacked(type.equals("s") ? text.length() : 0);
        put(
                switch (type) {
                    case "b" -> Boolean.toString(text.equals("TRUE"));
                    case "e" -> text.replaceFirst("^ERROR:", "");
                    case "n" ->
                        NUMBER.matcher(text).matches() ? numberInStyle.apply(Double.valueOf(text), style) : text;
                    default -> text;
                });
    }

    @Override
    public void endRow(int index) {
        if (!listener.row(new Table.Row(index + 1, cells), hidden)) {
            throw new Enough();
        }
    }

    private void put(String text) {
        String shown = TypedText.trim(text);
        if (!shown.isEmpty()) {
            // One column past the limit stands for all further ones.
            int at = Math.min(column, Table.MAX_COLUMNS);
            int skipped = Math.max(0, at + 1 - cells.size());
            limits.countUnpacked(skipped);
            cells.addAll(Collections.nCopies(skipped, ""));
            cells.set(at, shown);
        }
    }

    private static int columnOf(String address) {
        int letters = 0;
        while (letters < address.length() && !Character.isDigit(address.charAt(letters))) {
            letters++;
        }
        return letters > 4 ? Table.MAX_COLUMNS : CellReference.convertColStringToIndex(address.substring(0, letters));
    }
}
