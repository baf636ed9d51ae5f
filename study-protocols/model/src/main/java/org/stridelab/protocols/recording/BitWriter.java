package org.stridelab.protocols.recording;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Packs bits into bytes, most significant first. */
final class BitWriter {
    private byte[] bytes;
    private int length;
    private long pending;
    private int pendingBits;

    BitWriter(int expectedBytes) {
        bytes = new byte[expectedBytes + 2 * Long.BYTES];
    }

    /** Writes the lowest {@code count} bits, at most 32. */
    void write(long value, int count) {
        pending = pending << count | (value & ((1L << count) - 1));
        pendingBits += count;
        if (length + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        while (pendingBits >= Byte.SIZE) {
            pendingBits -= Byte.SIZE;
            bytes[length++] = (byte) (pending >>> pendingBits);
        }
    }

    /** Fills up the last byte. */
    ByteBuffer finish() {
        write(0, -pendingBits & 7);
        return ByteBuffer.wrap(bytes, 0, length);
    }
}
