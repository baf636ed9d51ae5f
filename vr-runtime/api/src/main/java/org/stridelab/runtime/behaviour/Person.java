package org.stridelab.runtime.behaviour;

import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Surroundings;

/** The simulated participant for whom a behaviour acts. */
public interface Person {
    Traits traits();

    SeededRandom random();

    BodyView body();

    Surroundings surroundings();

    /** How they do the running phase. */
    TaskBehaviour task();

    /** How they travel. */
    TechniqueBehaviour technique();

    /**
     * How far the world moved for each metre that they walked or pulled, in the latest phase in which they did; 1 before
     * that. By stick or by swinging their arms, it is their speed as a multiple of 1 m/s.
     */
    double translationGain();

    /** The same for turning their head. */
    double rotationGain();

    /** Whether they climb the walls that they come to. */
    boolean climbs();
}
