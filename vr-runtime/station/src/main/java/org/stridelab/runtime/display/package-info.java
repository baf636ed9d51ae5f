/** What a headset and a desktop window have in common. */
@NullMarked
package org.stridelab.runtime.display;

import org.jspecify.annotations.NullMarked;
