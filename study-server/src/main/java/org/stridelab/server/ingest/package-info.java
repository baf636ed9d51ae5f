/** Stores what stations upload, each record once. */
@NullMarked
package org.stridelab.server.ingest;

import org.jspecify.annotations.NullMarked;
