/** Loads the code of researchers' own techniques. */
@NullMarked
package org.stridelab.runtime.plugins;

import org.jspecify.annotations.NullMarked;
