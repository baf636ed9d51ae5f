/** Participants' consent: asked on a tablet or signed on paper, and recorded with its version and time. */
@NullMarked
package org.stridelab.server.consent;

import org.jspecify.annotations.NullMarked;
