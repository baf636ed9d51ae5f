/** A simulated participant's head, hands and fingers. */
@NullMarked
package org.stridelab.runtime.actor;

import org.jspecify.annotations.NullMarked;
