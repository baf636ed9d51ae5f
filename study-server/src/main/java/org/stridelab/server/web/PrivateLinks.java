package org.stridelab.server.web;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Addresses under {@code /p/} that need no login, because only those who were given them can know them. */
@Component("links")
public class PrivateLinks {
    /** The dark squares as an SVG path, in a picture of {@code size} units each way. */
    public record QrCode(int size, String path) {}

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int TOKEN_BYTES = 16;
    private static final int QUIET_ZONE = 4;

    /** 32 hexadecimal digits. */
    public static String newToken() {
        byte[] random = new byte[TOKEN_BYTES];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** Whether the text has a token's form, and so is safe to look up. */
    public static boolean isToken(String text) {
        return text.matches("[0-9a-f]{32}");
    }

    /** Whether this request came by an address that no other device can use. */
    public boolean areLocal() {
        return String.valueOf(ServletUriComponentsBuilder.fromCurrentContextPath()
                        .build()
                        .getHost())
                .matches("localhost|127\\..*|\\[::1]");
    }

    public QrCode qrCode(String address) {
        BitMatrix squares;
        try {
            squares = new QRCodeWriter()
                    .encode(address, BarcodeFormat.QR_CODE, 0, 0, Map.of(EncodeHintType.MARGIN, QUIET_ZONE));
        } catch (WriterException e) {
            throw new IllegalArgumentException("The address is too long for a QR code", e);
        }
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < squares.getHeight(); y++) {
            for (int x = 0; x < squares.getWidth(); x++) {
                if (squares.get(x, y)) {
                    path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
                }
            }
        }
        return new QrCode(squares.getWidth(), path.toString());
    }
}
