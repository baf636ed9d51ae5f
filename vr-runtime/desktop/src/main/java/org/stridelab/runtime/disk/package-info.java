/** A station's storage in a folder. */
@NullMarked
package org.stridelab.runtime.disk;

import org.jspecify.annotations.NullMarked;
