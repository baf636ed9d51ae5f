/** A paper's Methods, written from the participants' stored plans and trials. */
@NullMarked
package org.stridelab.analysis.methods;

import org.jspecify.annotations.NullMarked;
