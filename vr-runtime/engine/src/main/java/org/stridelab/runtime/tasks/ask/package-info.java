/** A forced choice between two answers. */
@NullMarked
package org.stridelab.runtime.tasks.ask;

import org.jspecify.annotations.NullMarked;
