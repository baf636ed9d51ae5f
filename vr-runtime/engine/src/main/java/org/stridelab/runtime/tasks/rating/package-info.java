/** Sickness ratings on a scale of the study's own, beside the phases of a trial. */
@NullMarked
package org.stridelab.runtime.tasks.rating;

import org.jspecify.annotations.NullMarked;
