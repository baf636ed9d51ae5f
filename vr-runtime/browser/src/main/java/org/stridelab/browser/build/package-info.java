/** Compiling the station for a browser. These classes run on the JVM, most of them inside TeaVM. */
@NullMarked
package org.stridelab.browser.build;

import org.jspecify.annotations.NullMarked;
