/** What is to be drawn, described without OpenGL. */
@NullMarked
package org.stridelab.runtime.scene;

import org.jspecify.annotations.NullMarked;
