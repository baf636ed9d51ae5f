/** The one view of a cohort from which everything that may be published is made. */
@NullMarked
package org.stridelab.analysis.publishing;

import org.jspecify.annotations.NullMarked;
