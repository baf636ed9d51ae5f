/** The selection task: grab a T and lay it on its target. */
@NullMarked
package org.stridelab.runtime.docking;

import org.jspecify.annotations.NullMarked;
