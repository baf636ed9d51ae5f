package org.stridelab.server.participants;

import java.util.List;

/** One page of a long list; {@code number} counts from 1. */
record ListPage<T>(List<T> items, int number, int last) {
    private static final int SIZE = 100;

    /** The nearest page to the wanted one that there is. */
    static <T> ListPage<T> of(List<T> all, int wanted) {
        int last = Math.max(1, (all.size() + SIZE - 1) / SIZE);
        int number = Math.max(1, Math.min(last, wanted));
        return new ListPage<>(all.subList((number - 1) * SIZE, Math.min(all.size(), number * SIZE)), number, last);
    }
}
