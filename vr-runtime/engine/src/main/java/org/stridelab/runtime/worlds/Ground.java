package org.stridelab.runtime.worlds;

import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.body.Situation;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.physics.Capsule;
import org.stridelab.runtime.task.Trial;

/** A world while a trial runs in it: what the engine asks of it, besides what techniques and tasks can. */
public interface Ground extends Surroundings {
    /**  {@code events} takes the world's own, such as a zone's. */
    static Ground of(World world, Capsule capsule, BodyView body, Technique technique, Situation events) {
        return world instanceof Course course
                ? new RoadGround(course, capsule, body, technique.hops())
                : new OpenGround((OpenWorld) world, capsule, body, technique, events);
    }

    Landing start();

    /** Comes before the body moves. */
    void beginTick(int tick);

    /** The body has moved: by a teleport to there, or else by steps or a push. */
    void follow(@Nullable Landing teleportedTo);

    /** The body was put there. */
    void placed(Landing landing);

    boolean hasFallen();

    /** As {@link Trial#offerAnchor}. */
    void offerAnchor(@Nullable Vector3dc point);

    /** The values by which a respawn's event says where it happened. */
    default Map<String, Double> whereabouts() {
        return Map.of();
    }

    /** How far it is to the running stage's end, if that is known. */
    default double toStageEndM() {
        return Double.POSITIVE_INFINITY;
    }

    /** Forgets what the last phase's task has set. */
    default void beginPhase() {}
}
