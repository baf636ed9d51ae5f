/** The look of the world: land, road, plants and props, made from a course. The same course always looks the same. */
@NullMarked
package org.stridelab.runtime.scenery;

import org.jspecify.annotations.NullMarked;
