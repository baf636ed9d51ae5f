/** Course files and the geometry of their centre line, in metres: y is up, and the road starts at the origin toward -z. */
@NullMarked
package org.stridelab.protocols.course;

import org.jspecify.annotations.NullMarked;
