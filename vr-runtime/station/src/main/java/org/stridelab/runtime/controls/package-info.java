/** What the keyboard, the mouse and a gamepad do, in a window and in a browser's page alike. */
@NullMarked
package org.stridelab.runtime.controls;

import org.jspecify.annotations.NullMarked;
