package org.stridelab.browser.modes;

import java.time.Clock;
import org.stridelab.runtime.session.StationClock;
import org.teavm.jso.browser.Location;

/** Where and when a station in a page is. */
final class Here {

    private Here() {}

    /** The server's address. */
    static String origin() {
        return Location.current().getProtocol() + "//" + Location.current().getHost();
    }

    /** A page's monotonic clock may stop while the headset sleeps, and only a leap of the time of day then shows that. */
    static StationClock clock() {
        return new StationClock(Clock.systemUTC(), leapNanos -> leapNanos);
    }
}
