/** Providers turn input into transformations of the body; a mediator keeps their states, and one transformer applies them. */
@NullMarked
package org.stridelab.runtime.locomotion;

import org.jspecify.annotations.NullMarked;
