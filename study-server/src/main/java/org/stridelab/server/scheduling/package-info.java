/** The lab's schedule: bookings, open slots, participants' booking links, and calendar files. */
@NullMarked
package org.stridelab.server.scheduling;

import org.jspecify.annotations.NullMarked;
