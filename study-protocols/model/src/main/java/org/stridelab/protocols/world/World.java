package org.stridelab.protocols.world;

import java.util.List;
import java.util.Optional;

/** Where a trial takes place: a road course, or an open world. */
public interface World {
    /** What lies this little above or below the feet is stepped on. */
    double STEP_M = 0.3;

    String name();

    /** Its size and what it holds, in a few words. */
    String summary();

    /** What a paper calls it, with what it holds. */
    String inWords();

    /** Sentences that explain the terms of {@link #inWords}. */
    default List<String> terms() {
        return List.of();
    }

    /** Its file on one line, as a session's plan carries it. */
    String json();

    /** The hash of {@link #json}, which a trial stores. */
    String sha256();

    SceneryStyle scenery();

    WorldMap map();

    /** The height of the ground at a place, for somebody who comes from the height {@code y}; minus infinity if there is none. */
    double groundY(double x, double y, double z);

    /** Why nobody can stand at a place with {@code roomM} around them, such as "lies off the floor"; empty if they can. */
    Optional<String> objectionTo(double x, double y, double z, double roomM);

    /** The same for the head of somebody who flies. Whoever flies beside a road is put back on it. */
    default Optional<String> objectionInAir(double x, double y, double z, double roomM) {
        return objectionTo(x, groundY(x, y, z), z, roomM);
    }
}
