/** Makes every form act once, however often a browser sends it. No route and no template has to think of it. */
@NullMarked
package org.stridelab.server.forms;

import org.jspecify.annotations.NullMarked;
