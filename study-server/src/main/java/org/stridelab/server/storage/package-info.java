/** Which database holds the lab, and what makes H2's file as safe as PostgreSQL. */
@NullMarked
package org.stridelab.server.storage;

import org.jspecify.annotations.NullMarked;
