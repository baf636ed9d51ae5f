/** Lab computers: pairing them, hearing how they stand, and sending them sessions. */
@NullMarked
package org.stridelab.server.stations;

import org.jspecify.annotations.NullMarked;
