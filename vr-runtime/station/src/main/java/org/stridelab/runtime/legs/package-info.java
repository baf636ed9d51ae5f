/** One gait for any legged rig on any ground. Legs are only seen: nothing here feeds a trial's measures. */
@NullMarked
package org.stridelab.runtime.legs;

import org.jspecify.annotations.NullMarked;
