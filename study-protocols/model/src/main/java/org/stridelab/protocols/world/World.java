package org.stridelab.protocols.world;

/** Where a trial takes place: a road course, or an open world. */
public interface World {
    String name();

    /** Its size and what it holds, in a few words. */
    String summary();

    /** Its file on one line, as a session's plan carries it. */
    String json();

    /** The hash of {@link #json}, which a trial stores. */
    String sha256();

    SceneryStyle scenery();

    WorldMap map();
}
