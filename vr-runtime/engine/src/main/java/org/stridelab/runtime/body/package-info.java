/** The participant's body, and all that moves it whatever the technique. */
@NullMarked
package org.stridelab.runtime.body;

import org.jspecify.annotations.NullMarked;
