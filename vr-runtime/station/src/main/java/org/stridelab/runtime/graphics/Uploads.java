package org.stridelab.runtime.graphics;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The copies of things on the graphics card. Past a budget, the one that was drawn longest ago makes room. */
final class Uploads<T, C> {
    private static final long BUDGET_BYTES = 64_000_000;

    private final Map<T, C> copies = new LinkedHashMap<>(64, 0.75f, true);
    private final ToIntFunction<T> bytesOf;
    private final Function<T, C> upload;
    private final Consumer<C> delete;
    private long bytes;

    Uploads(ToIntFunction<T> bytesOf, Function<T, C> upload, Consumer<C> delete) {
        this.bytesOf = bytesOf;
        this.upload = upload;
        this.delete = delete;
    }

    C of(T thing) {
        C copy = copies.get(thing);
        if (copy == null) {
            bytes += bytesOf.applyAsInt(thing);
            Iterator<Map.Entry<T, C>> oldestFirst = copies.entrySet().iterator();
            while (bytes > BUDGET_BYTES && oldestFirst.hasNext()) {
                Map.Entry<T, C> oldest = oldestFirst.next();
                delete.accept(oldest.getValue());
                bytes -= bytesOf.applyAsInt(oldest.getKey());
                oldestFirst.remove();
            }
            copy = upload.apply(thing);
            copies.put(thing, copy);
        }
        return copy;
    }
}
