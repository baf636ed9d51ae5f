/** JSON in a browser, which has no Jackson. */
@NullMarked
package org.stridelab.browser.json;

import org.jspecify.annotations.NullMarked;
