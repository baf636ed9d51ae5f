/** Guesses which roster columns and questionnaire items would name, reach or single out a person. */
@NullMarked
package org.stridelab.protocols.privacy;

import org.jspecify.annotations.NullMarked;
