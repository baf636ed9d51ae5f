/** Sessions: handing one to a station, its progress, its heartbeat and its commands. */
@NullMarked
package org.stridelab.server.sessions;

import org.jspecify.annotations.NullMarked;
