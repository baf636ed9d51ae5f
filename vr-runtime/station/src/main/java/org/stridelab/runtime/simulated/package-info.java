/** Simulated participants, who act through head, hands and buttons alone. */
@NullMarked
package org.stridelab.runtime.simulated;

import org.jspecify.annotations.NullMarked;
