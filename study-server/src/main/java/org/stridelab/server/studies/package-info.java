/** Studies and the versions of their protocols. */
@NullMarked
package org.stridelab.server.studies;

import org.jspecify.annotations.NullMarked;
