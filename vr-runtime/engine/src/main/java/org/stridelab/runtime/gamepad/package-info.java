/** Hands that are steered with a gamepad, and find their height by themselves. This is part of the simulation. */
@NullMarked
package org.stridelab.runtime.gamepad;

import org.jspecify.annotations.NullMarked;
