/** A world while a trial runs in it. */
@NullMarked
package org.stridelab.runtime.worlds;

import org.jspecify.annotations.NullMarked;
