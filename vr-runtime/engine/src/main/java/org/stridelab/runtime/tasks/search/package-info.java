/** The task of finding balls in boxes. */
@NullMarked
package org.stridelab.runtime.tasks.search;

import org.jspecify.annotations.NullMarked;
