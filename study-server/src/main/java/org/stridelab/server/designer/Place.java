package org.stridelab.server.designer;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place in a draft's tree, which need not exist yet. A null there is a field that was left blank: the forms keep
 * showing it, and the study file leaves it out.
 */
final class Place {
    private final ObjectNode root;
    private final @Nullable Place parent;
    private final String key;
    private final int index;

    Place(ObjectNode root) {
        this(root, null, "", -1);
    }

    private Place(ObjectNode root, @Nullable Place parent, String key, int index) {
        this.root = root;
        this.parent = parent;
        this.key = key;
        this.index = index;
    }

    Place get(String name) {
        return new Place(root, this, name, -1);
    }

    Place get(int at) {
        return new Place(root, this, "", at);
    }

    String key() {
        return key;
    }

    /** Its place in its list, from 1. */
    int number() {
        return index + 1;
    }

    /** As the study file's reader names the place of a problem. */
    String path() {
        if (parent == null) {
            return "";
        }
        if (index >= 0) {
            return parent.path() + "[" + index + "]";
        }
        return parent.parent == null ? key : parent.path() + "." + key;
    }

    JsonNode value() {
        if (parent == null) {
            return root;
        }
        return index >= 0 ? parent.value().path(index) : parent.value().path(key);
    }

    boolean isPresent() {
        return !value().isMissingNode() && !value().isNull();
    }

    /** A single value as somebody would type it; empty for anything else. */
    String text() {
        return Typed.text(value());
    }

    List<Place> items() {
        return IntStream.range(0, value().isArray() ? value().size() : 0)
                .mapToObj(this::get)
                .toList();
    }

    List<String> keys() {
        return List.copyOf(value().propertyNames());
    }

    void set(JsonNode value) {
        Place holder = Objects.requireNonNull(parent);
        if (index >= 0) {
            holder.list().set(index, value);
        } else {
            holder.object().set(key, value);
        }
    }

    void set(String text) {
        set(root.stringNode(text));
    }

    void blank() {
        set(NullNode.getInstance());
    }

    /** Appends to the list at this place. */
    Place add(JsonNode item) {
        return get(list().add(item).size() - 1);
    }

    void remove() {
        JsonNode holder = Objects.requireNonNull(parent).value();
        if (holder instanceof ArrayNode list) {
            list.remove(index);
        } else if (holder instanceof ObjectNode object) {
            object.remove(key);
        }
    }

    /** The place so many entries further down the same list. */
    Place neighbour(int by) {
        return Objects.requireNonNull(parent).get(index + by);
    }

    Place parent() {
        return Objects.requireNonNull(parent);
    }

    private ObjectNode object() {
        if (!value().isObject()) {
            set(root.objectNode());
        }
        return (ObjectNode) value();
    }

    private ArrayNode list() {
        if (!value().isArray()) {
            set(root.arrayNode());
        }
        return (ArrayNode) value();
    }
}
