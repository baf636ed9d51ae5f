/** The task of staying in a ring that moves. */
@NullMarked
package org.stridelab.runtime.tasks.chase;

import org.jspecify.annotations.NullMarked;
