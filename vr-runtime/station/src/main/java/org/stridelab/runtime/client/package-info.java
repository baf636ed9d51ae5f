/** Calls to the server's API, over the platform's HTTP. */
@NullMarked
package org.stridelab.runtime.client;

import org.jspecify.annotations.NullMarked;
