package org.stridelab.protocols.files;

/** Bytes as lower-case hexadecimal digits. TeaVM has no {@code HexFormat}. */
public final class Hex {
    private Hex() {}

    public static String of(byte[] bytes) {
        StringBuilder digits = new StringBuilder(2 * bytes.length);
        for (byte each : bytes) {
            digits.append(Character.forDigit((each >> 4) & 15, 16)).append(Character.forDigit(each & 15, 16));
        }
        return digits.toString();
    }
}
