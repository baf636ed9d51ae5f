/** Takes a participant through a session's steps, and journals them. It needs no server. */
@NullMarked
package org.stridelab.runtime.session;

import org.jspecify.annotations.NullMarked;
