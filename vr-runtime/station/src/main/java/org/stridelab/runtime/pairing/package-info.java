/** Has the experimenter approve a station once, by a code. */
@NullMarked
package org.stridelab.runtime.pairing;

import org.jspecify.annotations.NullMarked;
