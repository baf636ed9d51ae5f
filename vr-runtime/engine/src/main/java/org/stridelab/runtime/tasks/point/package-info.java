/** The task of pointing to a hidden place. It uses nothing but the public interface for tasks. */
@NullMarked
package org.stridelab.runtime.tasks.point;

import org.jspecify.annotations.NullMarked;
