/** Arm swing. */
@NullMarked
package org.stridelab.runtime.techniques.armswing;

import org.jspecify.annotations.NullMarked;
