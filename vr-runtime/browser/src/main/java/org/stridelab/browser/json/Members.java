package org.stridelab.browser.json;

import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Json.Member;

/** What a record takes its components from. Members that it does not ask for are passed over. */
public final class Members {

    private final Object value;
    private final String path;

    Members(Object value, String path) {
        this.value = value;
        this.path = path;
    }

    public Object required(String name, Form form) {
        return form.read(member(name), Form.within(path, name));
    }

    public @Nullable Object nullable(String name, Form form) {
        return member(name) == null ? null : required(name, form);
    }

    public Object orEmpty(String name, Form form) {
        return member(name) == null ? form.read(form.empty(), path) : required(name, form);
    }

    /** For a record that stands as its one component. */
    public Object whole(String name, Form form) {
        return form.read(value, path);
    }

    @Nullable
    Object find(String name) {
        Object found = null;
        if (value instanceof Member[] members) {
            for (Member member : members) {
                found = member.name().equals(name) ? member.node().value() : found;
            }
        }
        return found;
    }

    private @Nullable Object member(String name) {
        if (!(value instanceof Member[])) {
            throw Form.malformed(path);
        }
        return find(name);
    }
}
