/**
 * Takes a participant through a session on a display. The frame loop has the thread that opened the display; the session has
 * another, which paints panels, hands them over and waits for answers.
 */
@NullMarked
package org.stridelab.runtime.guide;

import org.jspecify.annotations.NullMarked;
