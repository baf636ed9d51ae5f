/** The rules of the course: banners and stages, coins, respawns, and the events that record them. */
@NullMarked
package org.stridelab.runtime.parkour;

import org.jspecify.annotations.NullMarked;
