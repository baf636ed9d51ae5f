/** The clocks that all servers of a lab share. */
@NullMarked
package org.stridelab.server.time;

import org.jspecify.annotations.NullMarked;
