/** Works out the measures that descriptors declare from a trial's events. */
@NullMarked
package org.stridelab.analysis.measures;

import org.jspecify.annotations.NullMarked;
