package org.stridelab.protocols.messages;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Wording;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Messages as JSON. A field that is missing or null is refused unless it is marked {@code @JsonSetter(nulls = SET)};
 * unknown fields are passed over, so that a newer station can talk to an older server.
 */
public final class Messages {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .changeDefaultNullHandling(unused -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private Messages() {}

    /** For a web framework that reads and writes messages itself. */
    public static JsonMapper mapper() {
        return MAPPER;
    }

    public static byte[] toBytes(Object message) {
        return MAPPER.writeValueAsBytes(message);
    }

    public static String toText(Object message) {
        return MAPPER.writeValueAsString(message);
    }

    public static <T> T read(String json, Class<T> type) {
        return read(json.getBytes(StandardCharsets.UTF_8), type);
    }

    public static <T> T read(byte[] json, Class<T> type) {
        try {
            T message = MAPPER.readValue(json, type);
            if (message == null) {
                throw new MalformedMessageException("the message is null");
            }
            return message;
        } catch (JacksonException e) {
            throw new MalformedMessageException(reason(e));
        }
    }

    /** Names the field that could not be read, or says what a message's constructor has refused. */
    public static String reason(JacksonException failure) {
        if (failure.getCause() instanceof IllegalArgumentException refusal && refusal.getMessage() != null) {
            return refusal.getMessage();
        }
        String field = failure.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        return field.isEmpty()
                ? "it is not the expected JSON object"
                : Wording.quote(field) + " is missing, or is not what it should be";
    }
}
