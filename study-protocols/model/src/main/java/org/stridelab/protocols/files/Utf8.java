package org.stridelab.protocols.files;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** What Stridelab itself stored or sent is UTF-8. Other bytes there are damage, so no encoding is guessed. */
public final class Utf8 {
    private Utf8() {}

    public static String text(String source, byte[] bytes, int mostBytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(BadInputException.requireAtMost(source, bytes, mostBytes)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new BadInputException(source, "this is not UTF-8 text");
        }
    }
}
