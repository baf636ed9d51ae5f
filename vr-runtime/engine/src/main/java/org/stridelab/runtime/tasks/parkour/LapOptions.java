package org.stridelab.runtime.tasks.parkour;

import org.stridelab.protocols.settings.Settings;

/** A lap's settings. */
record LapOptions(Docking docking, Pacer pacer, Display display, double pickupSizeM, boolean practiceTable) {
    record Docking(int count, boolean required, double countdownS) {}

    record Pacer(boolean enabled, String rig, double speedMps, double leadM) {}

    record Display(boolean time, boolean coins, boolean results) {}

    static LapOptions of(Settings settings) {
        return new LapOptions(
                settings.as("docking", Docking.class),
                settings.as("pacer", Pacer.class),
                settings.as("display", Display.class),
                settings.number("coins.pickupSizeM"),
                settings.flag("practice.table"));
    }
}
