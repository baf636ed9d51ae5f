package org.stridelab.protocols.files;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;

/**
 * JSON as the platform supplies it: Jackson on a JVM, in {@code protocols-files}. Other code reaches it through
 * {@link JsonField} and {@code Messages}.
 *
 * <p>A record is an object of its components, in their order. A map's keys are sorted, an enum's name is in kebab case,
 * and a number is written as Java prints it, since hashes are taken of the text. Jackson's annotations on a record say
 * the rest.
 */
public interface Json {
    Json PLATFORM = ServiceLoader.load(Json.class, Json.class.getClassLoader())
            .iterator()
            .next();

    /**
     * A value in a text, with its line from 1.
     *
     * @param value text, a number, a flag, a {@code Node[]} for a list, or a {@code Member[]} for an object
     */
    record Node(@Nullable Object value, int line) {}

    record Member(String name, Node node) {}

    /** Forgives comments and trailing commas, and keeps a name that is given twice. Throws the problems if it cannot go on. */
    Node parse(String text, Problems problems);

    /** Throws a {@link MalformedMessageException} that names the field, or gives the reason of the constructor that refused. */
    <T> T read(byte[] utf8, Class<T> type);

    /** One line of UTF-8. */
    byte[] write(Object value);
}
