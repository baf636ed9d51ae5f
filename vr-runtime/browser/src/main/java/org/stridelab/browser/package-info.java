/** What TeaVM needs to compile the portable modules for a browser. */
@NullMarked
package org.stridelab.browser;

import org.jspecify.annotations.NullMarked;
