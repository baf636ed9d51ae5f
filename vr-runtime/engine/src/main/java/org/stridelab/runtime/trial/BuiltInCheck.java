package org.stridelab.runtime.trial;

import java.util.Optional;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.TrialCheck;
import org.stridelab.protocols.world.World;

/** Starts a trial as a station would. A server does this too, so a trial with a plug-in passes untried: no plug-in's code may run there. */
public final class BuiltInCheck implements TrialCheck {
    @Override
    public Optional<String> objectionTo(World world, TrialSetup setup) {
        Plugins builtIn = Plugins.builtIn();
        Catalogue catalogue = builtIn.catalogue();
        if (!catalogue
                        .find(Catalogue.TECHNIQUE)
                        .orElseThrow()
                        .allows(setup.settings().choice(Catalogue.TECHNIQUE))
                || !builtIn.namesIn(setup)
                        .allMatch(name -> catalogue.descriptor(name).isPresent())) {
            return Optional.empty();
        }
        try {
            return new Simulation(world, setup, builtIn).failure();
        } catch (CannotRunException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
