package org.stridelab.server.web;

import java.time.ZoneId;

/** The time zone in which the console shows times. Its feature, the schedule, depends on this one. */
public interface LabZone {
    ZoneId zone();
}
