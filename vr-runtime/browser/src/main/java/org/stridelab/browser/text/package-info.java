/** Text and panels, laid out and painted by the browser's canvas. */
@NullMarked
package org.stridelab.browser.text;

import org.jspecify.annotations.NullMarked;
