package org.stridelab.runtime.scene;

/** What is seen of a technique or a task. It reads their state, and never changes it. */
public interface Look {
    /** Called for every frame, so it should make no garbage. */
    void draw(Sight sight, Scene scene);
}
