/** Fills each frame's scene: the course's moving parts, hands, panels and the run's figures. It only looks at a trial. */
@NullMarked
package org.stridelab.runtime.view;

import org.jspecify.annotations.NullMarked;
