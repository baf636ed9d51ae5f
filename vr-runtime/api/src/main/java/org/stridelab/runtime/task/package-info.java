/** What a task is written against. */
@NullMarked
package org.stridelab.runtime.task;

import org.jspecify.annotations.NullMarked;
