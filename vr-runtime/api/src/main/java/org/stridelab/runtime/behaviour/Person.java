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

    /** Whether they climb the walls that they come to. */
    boolean climbs();
}
