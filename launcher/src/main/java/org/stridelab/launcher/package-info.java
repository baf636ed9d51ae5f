/** The {@code stridelab} command. */
@NullMarked
package org.stridelab.launcher;

import org.jspecify.annotations.NullMarked;
