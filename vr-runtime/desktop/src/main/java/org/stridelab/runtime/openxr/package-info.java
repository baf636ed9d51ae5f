/** A headset and its controllers, through OpenXR 1.0 and OpenGL. Structures are made once, so that a frame makes no garbage. */
@NullMarked
package org.stridelab.runtime.openxr;

import org.jspecify.annotations.NullMarked;
