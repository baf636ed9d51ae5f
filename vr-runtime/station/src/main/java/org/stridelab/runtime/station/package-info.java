/** Joins sessions, journals and uploads to a station, and keeps its heartbeat. */
@NullMarked
package org.stridelab.runtime.station;

import org.jspecify.annotations.NullMarked;
