package org.stridelab.server.storage;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.h2.mvstore.DataUtils;

/**
 * A checksum over each piece that H2 adds to its file (a "chunk", to H2), which has none of its own over the rows. It
 * is one more key in the piece's footer, so it is written with the piece, and H2 and its tools pass over it.
 */
final class ChunkChecksum {
    enum State {
        INTACT,
        /** Written by release 0.1 or by one of H2's tools. */
        ABSENT,
        BROKEN
    }

    static final int BLOCK_BYTES = 4096;
    static final int FOOTER_BYTES = 128;

    private static final String KEY = "crc";
    private static final Pattern FOOTER =
            Pattern.compile("(chunk:\\w+,len:([0-9a-f]{1,7}),version:([0-9a-f]{1,15}))(?:," + KEY
                    + ":([0-9a-f]{1,8}))?,fletcher:\\w+\\s+");
    private static final ByteBuffer BLANK = ByteBuffer.allocate(BLOCK_BYTES);

    /** {@code plain} is the part that H2 wrote, without its own checksum. */
    record Footer(String plain, int blocks, long version, OptionalLong checksum) {
        /** Empty unless the bytes end with a piece's footer. */
        static Optional<Footer> endOf(ByteBuffer bytes) {
            if (bytes.remaining() < FOOTER_BYTES) {
                return Optional.empty();
            }
            Matcher parts = FOOTER.matcher(
                    StandardCharsets.ISO_8859_1.decode(bytes.slice(bytes.limit() - FOOTER_BYTES, FOOTER_BYTES)));
            return parts.matches()
                    ? Optional.of(new Footer(
                            parts.group(1),
                            Integer.parseInt(parts.group(2), 16),
                            Long.parseLong(parts.group(3), 16),
                            parts.group(4) == null
                                    ? OptionalLong.empty()
                                    : OptionalLong.of(Long.parseLong(parts.group(4), 16))))
                    : Optional.empty();
        }
    }

    private ChunkChecksum() {}

    static void apply(ByteBuffer piece, Footer footer) {
        CRC32C checksum = new CRC32C();
        checksum.update(piece.slice(piece.position(), piece.remaining() - FOOTER_BYTES));
        StringBuilder text = new StringBuilder(footer.plain());
        DataUtils.appendMap(text, KEY, checksum.getValue());
        byte[] sealed = text.toString().getBytes(StandardCharsets.ISO_8859_1);
        DataUtils.appendMap(text, "fletcher", DataUtils.getFletcher32(sealed, 0, sealed.length));
        text.append(" ".repeat(FOOTER_BYTES - 1 - text.length())).append('\n');
        piece.put(piece.limit() - FOOTER_BYTES, text.toString().getBytes(StandardCharsets.ISO_8859_1));
    }

    /** {@code blocks} gives the piece's blocks by their number from 0. Without a seal, only a blank one is noticed. */
    static State check(Footer footer, IntFunction<ByteBuffer> blocks) {
        CRC32C checksum = new CRC32C();
        for (int number = 0; number < footer.blocks(); number++) {
            ByteBuffer block = blocks.apply(number);
            if (footer.checksum().isEmpty() && block.equals(BLANK)) {
                return State.BROKEN;
            }
            checksum.update(number < footer.blocks() - 1 ? block : block.limit(BLOCK_BYTES - FOOTER_BYTES));
        }
        if (footer.checksum().isEmpty()) {
            return State.ABSENT;
        }
        return footer.checksum().getAsLong() == checksum.getValue() ? State.INTACT : State.BROKEN;
    }
}
