package org.stridelab.runtime.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The points in the world that a hand can touch or grab just now. A mouse has no depth, and takes it from these. */
public final class Reachables {
    private final List<Vector3f> points = new ArrayList<>();
    private int count;

    Reachables() {}

    /** Adds a point, and returns it to be set. */
    public Vector3f add() {
        if (count == points.size()) {
            points.add(new Vector3f());
        }
        return points.get(count++);
    }

    public int count() {
        return count;
    }

    public Vector3fc get(int index) {
        return points.get(Objects.checkIndex(index, count));
    }

    void clear() {
        count = 0;
    }
}
