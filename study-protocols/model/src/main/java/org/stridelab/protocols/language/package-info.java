/** The words that Stridelab adds to a study's own, and their translation. */
@NullMarked
package org.stridelab.protocols.language;

import org.jspecify.annotations.NullMarked;
