/** The station's page: its elements, its canvas, and the keyboard, mouse and gamepad. */
@NullMarked
package org.stridelab.browser.page;

import org.jspecify.annotations.NullMarked;
