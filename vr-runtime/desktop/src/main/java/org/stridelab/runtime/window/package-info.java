/** The window with its keys, mouse and gamepad, and OpenGL. All of it belongs to the thread that opened the window. */
@NullMarked
package org.stridelab.runtime.window;

import org.jspecify.annotations.NullMarked;
