/** HTTP by the browser's fetch. */
@NullMarked
package org.stridelab.browser.http;

import org.jspecify.annotations.NullMarked;
