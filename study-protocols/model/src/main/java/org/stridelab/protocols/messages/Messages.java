package org.stridelab.protocols.messages;

import java.nio.charset.StandardCharsets;
import org.stridelab.protocols.files.Json;

/**
 * Messages as JSON. A field that is missing or null is refused unless it is marked {@code @Nullable};
 * unknown fields are passed over.
 */
public final class Messages {
    private Messages() {}

    public static byte[] toBytes(Object message) {
        return Json.PLATFORM.write(message);
    }

    public static String toText(Object message) {
        return new String(toBytes(message), StandardCharsets.UTF_8);
    }

    public static <T> T read(String json, Class<T> type) {
        return read(json.getBytes(StandardCharsets.UTF_8), type);
    }

    public static <T> T read(byte[] json, Class<T> type) {
        return Json.PLATFORM.read(json, type);
    }
}
