/** Paints what participants read: panels with buttons, signs and digits. It needs no screen. */
@NullMarked
package org.stridelab.runtime.panels;

import org.jspecify.annotations.NullMarked;
