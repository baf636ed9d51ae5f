/** Shows a stored trial in 3D, by running its inputs again. */
@NullMarked
package org.stridelab.runtime.replay;

import org.jspecify.annotations.NullMarked;
