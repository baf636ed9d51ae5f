/** What Stridelab comes with. */
@NullMarked
package org.stridelab.runtime.builtin;

import org.jspecify.annotations.NullMarked;
