/** The station in a browser, as TeaVM compiles it. */
@NullMarked
package org.stridelab.browser;

import org.jspecify.annotations.NullMarked;
