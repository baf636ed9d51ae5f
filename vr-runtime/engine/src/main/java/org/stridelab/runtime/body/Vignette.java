package org.stridelab.runtime.body;

import java.util.List;
import org.stridelab.protocols.recording.Ticks;

/** Narrows the view while a provider prepares or moves. The narrowest wish wins. */
public final class Vignette {
    public record Options(
            boolean enabled,
            double aperture,
            double turnAperture,
            double airAperture,
            double feathering,
            double easeInS,
            double easeOutS,
            double easeOutDelayS) {}

    private final Options options;
    private double aperture = 1;

    /** The narrowest since it was last open, which sets the rate of opening. */
    private double narrowest = 1;

    private int holdTicks;

    Vignette(Options options) {
        this.options = options;
    }

    public Options options() {
        return options;
    }

    /** 1 while it is open. */
    public double aperture() {
        return aperture;
    }

    void step(List<Provider> providers) {
        double wanted = 1;
        for (int i = 0; options.enabled() && i < providers.size(); i++) {
            wanted = Math.min(wanted, providers.get(i).aperture());
        }
        if (wanted <= aperture) {
            aperture = Math.max(wanted, aperture - (1 - wanted) / Math.max(1, Ticks.in(options.easeInS())));
            narrowest = aperture == 1 ? 1 : Math.min(narrowest, wanted);
            holdTicks = Ticks.in(options.easeOutDelayS());
        } else if (holdTicks-- <= 0) {
            aperture = Math.min(wanted, aperture + (1 - narrowest) / Math.max(1, Ticks.in(options.easeOutS())));
        }
    }
}
