package org.stridelab.protocols.study;

import java.util.Optional;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.world.World;

/** Asks a trial's tasks what only their code can tell, such as that a target lies off the floor. The engine provides this service. */
public interface TrialCheck {
    /** Why the trial cannot be run, in a sentence. */
    Optional<String> objectionTo(World world, TrialSetup setup);
}
