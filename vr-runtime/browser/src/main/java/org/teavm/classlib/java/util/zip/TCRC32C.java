package org.teavm.classlib.java.util.zip;

/** TeaVM takes this class for the JDK's {@code CRC32C}: Castagnoli's checksum, as in RFC 3720. */
public final class TCRC32C {
    private static final int REVERSED_POLYNOMIAL = 0x82F63B78;

    private int remainder = -1;

    public void update(byte[] bytes, int from, int length) {
        for (int at = from; at < from + length; at++) {
            remainder ^= bytes[at] & 0xFF;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                remainder = (remainder >>> 1) ^ (-(remainder & 1) & REVERSED_POLYNOMIAL);
            }
        }
    }

    public long getValue() {
        return ~remainder & 0xFFFFFFFFL;
    }
}
