/** Teleport. */
@NullMarked
package org.stridelab.runtime.techniques.teleport;

import org.jspecify.annotations.NullMarked;
