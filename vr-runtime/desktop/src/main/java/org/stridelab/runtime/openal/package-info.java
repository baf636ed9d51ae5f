/** Sound, played by OpenAL. */
@NullMarked
package org.stridelab.runtime.openal;

import org.jspecify.annotations.NullMarked;
