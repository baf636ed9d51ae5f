/** A cohort's data as tidy CSV tables, written row by row. */
@NullMarked
package org.stridelab.analysis.export;

import org.jspecify.annotations.NullMarked;
