package org.stridelab.runtime.locomotion;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;

/** Narrows the view while a provider prepares or moves. The narrowest wish wins. */
final class Vignette {
    private record Wish(LocomotionProvider provider, double aperture) {}

    private final List<Wish> wishes = new ArrayList<>();
    private final int easeInTicks;
    private final int easeOutTicks;
    private final int delayTicks;
    private double aperture = 1;

    /** The narrowest since it was last open, which sets the rate of opening. */
    private double narrowest = 1;

    private int holdTicks;

    Vignette(Settings settings, List<LocomotionProvider> providers) {
        easeInTicks = Math.max(1, Ticks.in(settings.number("vignette.easeInS")));
        easeOutTicks = Math.max(1, Ticks.in(settings.number("vignette.easeOutS")));
        delayTicks = Ticks.in(settings.number("vignette.easeOutDelayS"));
        if (settings.flag("vignette.enabled")) {
            providers.forEach(provider -> wishes.add(new Wish(provider, settings.number(settingOf(provider)))));
        }
    }

    double aperture() {
        return aperture;
    }

    void step(LocomotionMediator mediator) {
        double wanted = 1;
        for (int i = 0; i < wishes.size(); i++) {
            wanted = mediator.isActive(wishes.get(i).provider())
                    ? Math.min(wanted, wishes.get(i).aperture())
                    : wanted;
        }
        if (wanted <= aperture) {
            aperture = Math.max(wanted, aperture - (1 - wanted) / easeInTicks);
            narrowest = aperture == 1 ? 1 : Math.min(narrowest, wanted);
            holdTicks = delayTicks;
        } else if (holdTicks-- <= 0) {
            aperture = Math.min(wanted, aperture + (1 - narrowest) / easeOutTicks);
        }
    }

    private static String settingOf(LocomotionProvider provider) {
        if (provider instanceof Jump || provider instanceof Gravity) {
            return "vignette.airAperture";
        }
        return provider instanceof Turning ? "vignette.turnAperture" : "vignette.aperture";
    }
}
