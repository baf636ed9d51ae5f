/** Measurements for {@code stridelab bench}. */
@NullMarked
package org.stridelab.runtime.bench;

import org.jspecify.annotations.NullMarked;
