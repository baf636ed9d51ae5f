/** Participants' answers and sickness ratings, from a station or from a browser. */
@NullMarked
package org.stridelab.server.answers;

import org.jspecify.annotations.NullMarked;
