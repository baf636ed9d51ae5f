package org.stridelab.protocols.files;

import org.jspecify.annotations.Nullable;

/** Where a field stands. It is spelt out only on demand: a long path for each of many fields would fill the heap. */
record JsonPath(@Nullable JsonPath parent, @Nullable String name, int index) {
    static final JsonPath ROOT = new JsonPath(null, null, 0);

    JsonPath member(String key) {
        return new JsonPath(this, key, 0);
    }

    JsonPath item(int at) {
        return new JsonPath(this, null, at);
    }

    @Override
    public String toString() {
        if (parent == null) {
            return "";
        }
        if (name == null) {
            return parent + "[" + index + "]";
        }
        String shown = name.matches("[\\w.$-]{1,60}") ? name : Wording.quote(name);
        return parent.parent == null ? shown : parent + "." + shown;
    }
}
