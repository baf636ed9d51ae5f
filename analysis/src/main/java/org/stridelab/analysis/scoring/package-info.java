/** Scores for answers that were collected anywhere. */
@NullMarked
package org.stridelab.analysis.scoring;

import org.jspecify.annotations.NullMarked;
