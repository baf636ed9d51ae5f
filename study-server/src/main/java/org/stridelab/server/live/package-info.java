/** The page on which an experimenter watches and steers a session. */
@NullMarked
package org.stridelab.server.live;

import org.jspecify.annotations.NullMarked;
