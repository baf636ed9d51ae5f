package org.stridelab.protocols.recording;

import java.util.Arrays;

/** Packs bits into bytes, most significant first. */
final class BitWriter {
    private byte[] bytes = new byte[1024];
    private int length;
    private long pending;
    private int pendingBits;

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

    byte[] toBytes() {
        write(0, -pendingBits & 7);
        return Arrays.copyOf(bytes, length);
    }
}
