/** Serves the station that runs in a browser: its page, and the compiled files that the launcher hands over. */
@NullMarked
package org.stridelab.server.browser;

import org.jspecify.annotations.NullMarked;
