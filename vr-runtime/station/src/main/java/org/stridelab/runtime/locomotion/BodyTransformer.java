package org.stridelab.runtime.locomotion;

import java.util.ArrayList;
import java.util.List;

/** The one owner of the body: applies a tick's transformations in ascending priority, ties in arrival order. */
final class BodyTransformer {
    private record Queued(int priority, BodyTransformation transformation) {}

    private final List<Queued> queue = new ArrayList<>();

    void queue(int priority, BodyTransformation transformation) {
        int at = queue.size();
        while (at > 0 && queue.get(at - 1).priority() > priority) {
            at--;
        }
        queue.add(at, new Queued(priority, transformation));
    }

    void applyTo(MovableBody body) {
        for (int i = 0; i < queue.size(); i++) {
            queue.get(i).transformation().apply(body);
        }
        queue.clear();
    }
}
