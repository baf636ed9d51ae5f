/** How a simulated participant works a technique or a task: with a head, two hands and buttons alone. */
@NullMarked
package org.stridelab.runtime.behaviour;

import org.jspecify.annotations.NullMarked;
