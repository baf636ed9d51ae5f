/** A headset, through WebXR. */
@NullMarked
package org.stridelab.browser.xr;

import org.jspecify.annotations.NullMarked;
