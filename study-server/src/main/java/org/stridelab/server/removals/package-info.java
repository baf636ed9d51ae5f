/** Erasures, withdrawals and revocations, listed so that no restore undoes them. */
@NullMarked
package org.stridelab.server.removals;

import org.jspecify.annotations.NullMarked;
