/** Where a trial takes place. */
@NullMarked
package org.stridelab.protocols.world;

import org.jspecify.annotations.NullMarked;
