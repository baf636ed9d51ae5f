/** Sends journals to the server, and again after the server was restored from a backup. */
@NullMarked
package org.stridelab.runtime.upload;

import org.jspecify.annotations.NullMarked;
