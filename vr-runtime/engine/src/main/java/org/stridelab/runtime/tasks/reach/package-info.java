/** The task of going to targets. It uses nothing but the public interface for tasks. */
@NullMarked
package org.stridelab.runtime.tasks.reach;

import org.jspecify.annotations.NullMarked;
