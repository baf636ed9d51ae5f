package org.stridelab.protocols.recording;

import java.nio.ByteBuffer;

/** Reads what {@link BitWriter} wrote. */
final class BitReader {
    private final ByteBuffer bytes;
    private long pending;
    private int pendingBits;

    BitReader(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    long read(int count) {
        while (pendingBits < count) {
            pending = pending << Byte.SIZE | Byte.toUnsignedLong(bytes.get());
            pendingBits += Byte.SIZE;
        }
        pendingBits -= count;
        return pending >>> pendingBits & ((1L << count) - 1);
    }
}
