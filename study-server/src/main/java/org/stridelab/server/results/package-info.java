/** What has been recorded: the live view of sessions and trials, and the downloads. */
@NullMarked
package org.stridelab.server.results;

import org.jspecify.annotations.NullMarked;
