/** A lap of a road course, with its coins, dockings and pacer. */
@NullMarked
package org.stridelab.runtime.tasks.parkour;

import org.jspecify.annotations.NullMarked;
