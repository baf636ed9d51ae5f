/** Continuous move. */
@NullMarked
package org.stridelab.runtime.techniques.continuous;

import org.jspecify.annotations.NullMarked;
