/** Counterbalancing: tables of condition orders, and who gets which row. */
@NullMarked
package org.stridelab.protocols.orders;

import org.jspecify.annotations.NullMarked;
