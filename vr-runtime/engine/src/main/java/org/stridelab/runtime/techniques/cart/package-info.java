/** The cart. */
@NullMarked
package org.stridelab.runtime.techniques.cart;

import org.jspecify.annotations.NullMarked;
