/** The requests and replies between station and server, other than uploads. */
@NullMarked
package org.stridelab.protocols.wire;

import org.jspecify.annotations.NullMarked;
