/** Sound, through Web Audio. */
@NullMarked
package org.stridelab.browser.sound;

import org.jspecify.annotations.NullMarked;
