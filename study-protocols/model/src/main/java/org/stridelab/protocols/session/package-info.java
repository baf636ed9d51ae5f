/** A session's plan, and the records that a station journals and uploads while it runs it. */
@NullMarked
package org.stridelab.protocols.session;

import org.jspecify.annotations.NullMarked;
