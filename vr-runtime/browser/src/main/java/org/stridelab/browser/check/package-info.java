/** Whether a browser gives the results of a JVM, and how fast. */
@NullMarked
package org.stridelab.browser.check;

import org.jspecify.annotations.NullMarked;
