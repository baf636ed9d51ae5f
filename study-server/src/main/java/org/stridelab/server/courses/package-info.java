/** Courses as the console draws them. */
@NullMarked
package org.stridelab.server.courses;

import org.jspecify.annotations.NullMarked;
