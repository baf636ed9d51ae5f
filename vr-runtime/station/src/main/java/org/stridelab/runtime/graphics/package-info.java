/** The window, and drawing a scene with OpenGL 3.3. All of it belongs to the thread that opened the window. */
@NullMarked
package org.stridelab.runtime.graphics;

import org.jspecify.annotations.NullMarked;
