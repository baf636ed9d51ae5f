/** What all pages and routes share: refusals, limits on request bodies, and formats. */
@NullMarked
package org.stridelab.server.web;

import org.jspecify.annotations.NullMarked;
