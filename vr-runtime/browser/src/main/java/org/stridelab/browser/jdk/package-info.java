/** What a browser gets where TeaVM's class library lacks a method of the JDK, or gives other results. */
@NullMarked
package org.stridelab.browser.jdk;

import org.jspecify.annotations.NullMarked;
