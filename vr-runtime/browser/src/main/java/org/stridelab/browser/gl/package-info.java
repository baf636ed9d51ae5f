/** The renderer's graphics card, through WebGL 2. */
@NullMarked
package org.stridelab.browser.gl;

import org.jspecify.annotations.NullMarked;
