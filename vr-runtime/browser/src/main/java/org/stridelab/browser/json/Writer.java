package org.stridelab.browser.json;

import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Values to text, byte for byte as Jackson writes them. */
public final class Writer {

    private final StringBuilder text = new StringBuilder();

    Writer() {}

    public Writer value(@Nullable Object value) {
        if (value instanceof Double number) {
            String quote = Double.isFinite(number) ? "" : "\"";
            text.append(quote).append(Double.toString(number)).append(quote);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof String || value instanceof UUID || value instanceof Instant) {
            string(value.toString());
        } else if (value instanceof Enum<?> constant) {
            string(Form.nameOf(constant));
        } else if (value instanceof byte[] bytes) {
            string(Base64.getEncoder().encodeToString(bytes));
        } else if (value instanceof Collection<?> items) {
            text.append('[');
            items.forEach(item -> comma().value(item));
            text.append(']');
        } else if (value instanceof Map<?, ?> map) {
            text.append('{');
            new TreeMap<>(map)
                    .forEach((key, item) ->
                            member(key instanceof Enum<?> constant ? Form.nameOf(constant) : key.toString(), item));
            text.append('}');
        } else if (value instanceof Mapped record) {
            record.writeJson(this);
        } else {
            throw new IllegalStateException(
                    "A browser has no JSON for " + value.getClass().getName());
        }
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    /** The kind is empty unless the record's interface lists it as a subtype. */
    public void open(String kind) {
        text.append('{');
        unlessEmpty(Form.KIND, kind);
    }

    public void member(String name, @Nullable Object value) {
        comma().string(name);
        text.append(':');
        value(value);
    }

    public void unlessNull(String name, @Nullable Object value) {
        if (value != null) {
            member(name, value);
        }
    }

    public void unlessEmpty(String name, @Nullable Object value) {
        if (!isEmpty(value)) {
            member(name, value);
        }
    }

    public void unlessDefault(String name, @Nullable Object value) {
        if (!Boolean.FALSE.equals(value) && !(value instanceof Number number && number.doubleValue() == 0)) {
            unlessEmpty(name, value);
        }
    }

    public void close() {
        text.append('}');
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null
                || value.equals("")
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
    }

    private Writer comma() {
        char last = text.charAt(text.length() - 1);
        text.append(last == '[' || last == '{' ? "" : ",");
        return this;
    }

    private void string(String string) {
        text.append('"');
        for (int at = 0; at < string.length(); at++) {
            char each = string.charAt(at);
            int known = each < ' ' || each == '"' || each == '\\' ? "\"\\\b\f\n\r\t".indexOf(each) : -1;
            if (known >= 0) {
                text.append('\\').append("\"\\bfnrt".charAt(known));
            } else if (each < ' ') {
                text.append("\\u00").append(each >> 4).append("0123456789ABCDEF".charAt(each & 15));
            } else {
                text.append(each);
            }
        }
        text.append('"');
    }
}
