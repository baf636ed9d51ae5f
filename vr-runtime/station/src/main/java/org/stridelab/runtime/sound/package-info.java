/** Sounds for coins, banners and buttons. */
@NullMarked
package org.stridelab.runtime.sound;

import org.jspecify.annotations.NullMarked;
