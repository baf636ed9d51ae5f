/** The model's JSON on a JVM, by Jackson. */
@NullMarked
package org.stridelab.protocols.jackson;

import org.jspecify.annotations.NullMarked;
