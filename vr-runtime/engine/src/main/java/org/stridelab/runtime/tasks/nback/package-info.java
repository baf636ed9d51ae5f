/** The task of holding letters or places in mind. It uses nothing but the public interface for tasks. */
@NullMarked
package org.stridelab.runtime.tasks.nback;

import org.jspecify.annotations.NullMarked;
