/** The core of a lab computer: runs a session's steps, journals them, uploads the journal and keeps the heartbeat. */
@NullMarked
package org.stridelab.runtime.station;

import org.jspecify.annotations.NullMarked;
