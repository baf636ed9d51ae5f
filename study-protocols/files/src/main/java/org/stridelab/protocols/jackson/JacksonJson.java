package org.stridelab.protocols.jackson;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Json;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.MalformedMessageException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** The one mapping of messages to JSON on a JVM. */
public final class JacksonJson implements Json {
    /** Lets a record's component be missing or null where it is marked {@link Nullable}. */
    private static final class NullableComponents extends JacksonAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            boolean nullable = member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()
                    && parameter
                            .getDeclaringClass()
                            .getRecordComponents()[parameter.getIndex()]
                            .getAnnotatedType()
                            .isAnnotationPresent(Nullable.class);
            return nullable ? JsonSetter.Value.forValueNulls(Nulls.SET) : super.findSetterInfo(config, member);
        }
    }

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new NullableComponents())
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .changeDefaultNullHandling(unused -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    /** For a web framework that reads and writes messages itself. */
    public static JsonMapper mapper() {
        return MAPPER;
    }

    @Override
    public Node parse(String text, Problems problems) {
        return JsonReader.parse(text, problems);
    }

    @Override
    public byte[] write(Object value) {
        return mapper().writeValueAsBytes(value);
    }

    @Override
    public <T> T read(byte[] utf8, Class<T> type) {
        try {
            T message = mapper().readValue(utf8, type);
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
