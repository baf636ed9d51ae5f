/** A station's files in IndexedDB, which one tab at a time may use. */
@NullMarked
package org.stridelab.browser.store;

import org.jspecify.annotations.NullMarked;
