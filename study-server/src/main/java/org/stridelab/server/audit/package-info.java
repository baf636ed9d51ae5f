/** The log of who changed or downloaded what, and of who logged in or failed to. */
@NullMarked
package org.stridelab.server.audit;

import org.jspecify.annotations.NullMarked;
