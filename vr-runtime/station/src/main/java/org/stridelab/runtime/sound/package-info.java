/** Sounds for what happens in a trial, and for buttons. */
@NullMarked
package org.stridelab.runtime.sound;

import org.jspecify.annotations.NullMarked;
