package org.stridelab.protocols.tables;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.poi.openxml4j.util.ZipEntrySource;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.BadInputException;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Counts all that POI unpacks and keeps. POI's own guard allows a hundred times a file's size, and is one setting for
 * the whole process, which is too much for a small heap.
 */
final class WorkbookLimits {
    private static final int MAX_UNPACKED_PER_LIMIT = 20;
    private static final int MAX_BYTES_IN_ONE_TAG = 1 << 20;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_FILES = 10_000;
    private static final int MAX_NAMES = 10_000;

    /** What a text takes in memory beside its characters, counted in characters. */
    private static final int TEXT_OVERHEAD = 16;

    private final String source;
    private final Table.Limits limits;
    private long unpacked;
    private long kept;

    /** Since the parser last reported anything. So this also bounds the lists of parts, which POI reads whole. */
    private long bytesInTag;

    private @Nullable BadInputException refusal;

    WorkbookLimits(String source, Table.Limits limits) {
        this.source = source;
        this.limits = limits;
    }

    /** From memory: given a stream, POI would unpack it all at once, and a temporary file would hold personal data. */
    ZipEntrySource open(byte[] bytes) throws IOException {
        ZipSecureFile.setMaxFileCount(MAX_FILES);
        ZipFile zip = ZipFile.builder().setByteArray(bytes).get();
        // The sizes may be lies, but true ones spare the wait.
        requireUnpackable(Collections.list(zip.getEntries()).stream()
                .mapToLong(ZipArchiveEntry::getSize)
                .sum());
        return new ZipFileZipEntrySource(zip) {
            @Override
            public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
                return new ProxyInputStream(super.getInputStream(entry)) {
                    @Override
                    protected void afterRead(int count) {
                        countUnpacked(Math.max(0, count));
                        bytesInTag += count;
                        require(
                                bytesInTag <= MAX_BYTES_IN_ONE_TAG,
                                "has a cell, a name or a list of parts of more than 1 MB");
                    }
                };
            }
        };
    }

    /** Streams a part to a handler. */
    void parse(InputStream part, ContentHandler handler) throws IOException, SAXException {
        try (part) {
            Guard guard = new Guard(handler instanceof SharedStrings);
            guard.setParent(XMLHelper.newXMLReader());
            guard.setContentHandler(handler);
            guard.parse(new InputSource(part));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Counts text that is read, also a shared text each time that a cell has it. */
    void countUnpacked(int size) {
        unpacked += size;
        requireUnpackable(unpacked);
    }

    /** Counts text that stays in memory. */
    String keep(String text) {
        keep(text.length() + TEXT_OVERHEAD);
        return text;
    }

    private void keep(int characters) {
        kept += characters;
        if (kept > limits.characters()) {
            require(false, "has more text than the limit of " + limits.characters() + " characters");
        }
    }

    void require(boolean within, String otherwise) {
        if (!within) {
            refusal = new BadInputException(source, "the workbook " + otherwise);
            throw refusal;
        }
    }

    /** Why reading failed, since POI wraps some exceptions in its own. */
    BadInputException refusal() {
        return Objects.requireNonNullElse(
                refusal,
                new BadInputException(source, "this is not a readable xlsx workbook; save it again as xlsx or CSV"));
    }

    private void requireUnpackable(long size) {
        long most = (long) limits.bytes() * MAX_UNPACKED_PER_LIMIT;
        if (size > most) {
            require(false, "unpacks to more than the limit of " + (most >> 20) + " MB");
        }
    }

    /** Also gives every element the one namespace that POI knows, so that Strict Open XML is read too. */
    private final class Guard extends XMLFilterImpl {
        /** The parser keeps each name that it has seen. */
        private final Set<String> names = new HashSet<>();

        private final boolean keepsText;
        private int depth;
        private boolean inText;
        private int textLength;

        /** Of the outermost open element that gathers text; 0 if there is none. */
        private int cellDepth;

        Guard(boolean keepsText) {
            this.keepsText = keepsText;
        }

        @Override
        public void startElement(String uri, String name, String fullName, Attributes attributes) throws SAXException {
            bytesInTag = 0;
            require(++depth <= MAX_DEPTH, "is nested more than " + MAX_DEPTH + " deep");
            countName(fullName);
            for (int at = 0; at < attributes.getLength(); at++) {
                countName(attributes.getQName(at));
            }
            inText = name.equals("t") || name.equals("v");
            if (cellDepth == 0 && (inText || name.equals("c") || name.equals("is") || name.equals("si"))) {
                cellDepth = depth;
                textLength = 0;
            }
            super.startElement(XSSFRelation.NS_SPREADSHEETML, name, fullName, attributes);
        }

        @Override
        public void characters(char[] text, int start, int length) throws SAXException {
            if (inText) {
                textLength += length;
                kept += keepsText ? length : 0;
                require(
                        textLength <= Table.LONGEST_CELL,
                        "has a cell of more than " + Table.LONGEST_CELL + " characters");
                super.characters(text, start, length);
            }
        }

        @Override
        public void endElement(String uri, String name, String fullName) throws SAXException {
            cellDepth = depth-- == cellDepth ? 0 : cellDepth;
            inText = false;
            if (keepsText && (name.equals("si") || name.equals("t"))) {
                keep(name.equals("si") ? TEXT_OVERHEAD : 0);
            }
            super.endElement(XSSFRelation.NS_SPREADSHEETML, name, fullName);
        }

        @Override
        public void startPrefixMapping(String prefix, String uri) {
            countName(prefix);
            countName(uri);
        }

        @Override
        public void processingInstruction(String target, String data) {
            countName(target);
        }

        private void countName(String name) {
            if (names.add(name)) {
                keep(name);
                require(names.size() <= MAX_NAMES, "has more than " + MAX_NAMES + " kinds of tag");
            }
        }
    }
}
