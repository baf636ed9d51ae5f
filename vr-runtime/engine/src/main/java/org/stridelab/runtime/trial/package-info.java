/** A trial as a pure function of its setup and inputs. */
@NullMarked
package org.stridelab.runtime.trial;

import org.jspecify.annotations.NullMarked;
