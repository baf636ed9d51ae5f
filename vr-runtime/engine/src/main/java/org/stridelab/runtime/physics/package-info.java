/** The body as a capsule that is moved through JBullet's collision world. */
@NullMarked
package org.stridelab.runtime.physics;

import org.jspecify.annotations.NullMarked;
