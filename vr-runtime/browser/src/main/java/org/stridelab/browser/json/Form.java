package org.stridelab.browser.json;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Json.Member;
import org.stridelab.protocols.files.Json.Node;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.MalformedMessageException;

/** A type that nodes can be read as. The code that the compiler adds to a record makes one for each component. */
public final class Form {

    /** The member that says which of an interface's records an object is. */
    static final String KIND = "type";

    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final Map<Class<?>, Mapped> NAMED = new HashMap<>();

    private final Class<?> type;
    private final List<Form> arguments = new ArrayList<>();

    /** An enum's constants, an interface's blank records, or under the empty name a record's own blank. */
    private final Map<String, Object> choices = new HashMap<>();

    /** A primitive type is given as its box. */
    public Form(Class<?> type) {
        this.type = type;
    }

    /** Called wherever the program names a record's class, since it may be about to read one. */
    public static void named(Mapped blank) {
        NAMED.put(blank.getClass(), blank);
    }

    static Form of(Class<?> type) {
        Mapped blank = NAMED.get(type);
        return blank == null ? new Form(type) : new Form(type).or("", blank);
    }

    static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static MalformedMessageException malformed(String path) {
        return new MalformedMessageException(
                path.isEmpty()
                        ? "it is not the expected JSON object"
                        : Wording.quote(path) + " is missing, or is not what it should be");
    }

    static String within(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    public Form with(Form argument) {
        arguments.add(argument);
        return this;
    }

    public Form or(String kind, Mapped blank) {
        choices.put(kind, blank);
        return this;
    }

    public Form among(Enum<?>[] constants) {
        for (Enum<?> constant : constants) {
            choices.put(nameOf(constant), constant);
        }
        return this;
    }

    /** The path names the member, for a refusal. */
    Object read(@Nullable Object value, String path) {
        Object read = value == null ? null : choices.isEmpty() ? plain(value, path) : chosen(value, path);
        if (read == null) {
            throw malformed(path);
        }
        return read;
    }

    /** As a node's value. */
    Object empty() {
        if (type == List.class || type == Set.class) {
            return new Node[0];
        }
        if (type == Map.class || !choices.isEmpty()) {
            return new Member[0];
        }
        return type == String.class ? "" : type == Boolean.class ? (Object) false : (Object) 0;
    }

    private @Nullable Object chosen(Object value, String path) {
        Members members = new Members(value, path);
        if (!(choices.getOrDefault("", choices.get(members.find(KIND))) instanceof Mapped blank)) {
            return choices.get(value) instanceof Enum<?> constant ? constant : null;
        }
        try {
            return blank.readJson(members);
        } catch (MalformedMessageException e) {
            throw e;
        } catch (RuntimeException e) {
            throw e instanceof IllegalArgumentException && e.getMessage() != null
                    ? new MalformedMessageException(e.getMessage())
                    : malformed(path);
        }
    }

    private @Nullable Object plain(Object value, String path) {
        if (value instanceof Member[] members) {
            return type == Map.class || type == Object.class ? map(members, path) : null;
        }
        if (value instanceof Node[] items) {
            return collection(items, path);
        }
        if (type == Object.class || type == value.getClass()) {
            return value;
        }
        try {
            return value instanceof Number number ? number(number) : value instanceof String text ? text(text) : null;
        } catch (IllegalArgumentException | DateTimeException e) {
            return null;
        }
    }

    private @Nullable Object number(Number number) {
        if (type == Double.class) {
            return number.doubleValue();
        }
        if (type == Float.class) {
            return number.floatValue();
        }
        if (type == Long.class) {
            return number instanceof BigInteger ? null : number.longValue();
        }
        return type == Integer.class && Math.abs(number.doubleValue() + 0.5) < 0x1p31 ? number.intValue() : null;
    }

    private @Nullable Object text(String text) {
        if (type == UUID.class) {
            return ID.matcher(text).matches() ? UUID.fromString(text) : null;
        }
        if (type == Instant.class) {
            return Instant.parse(text);
        }
        // A map's key and a number that is not finite stand as text.
        return type == byte[].class ? Base64.getDecoder().decode(text) : number(Double.valueOf(text));
    }

    private @Nullable Object collection(Node[] items, String path) {
        List<Object> list = new ArrayList<>();
        for (Node item : items) {
            list.add(argument(0).read(item.value(), path));
        }
        return type == Set.class ? new LinkedHashSet<>(list) : type == List.class || type == Object.class ? list : null;
    }

    private Map<Object, Object> map(Member[] members, String path) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Member member : members) {
            String inner = within(path, member.name());
            map.put(
                    argument(0).read(member.name(), inner),
                    argument(1).read(member.node().value(), inner));
        }
        return map;
    }

    private Form argument(int place) {
        return place < arguments.size() ? arguments.get(place) : new Form(Object.class);
    }
}
