/** The one HTTP client, which the station, the commands and the bench share. */
@NullMarked
package org.stridelab.runtime.http;

import org.jspecify.annotations.NullMarked;
