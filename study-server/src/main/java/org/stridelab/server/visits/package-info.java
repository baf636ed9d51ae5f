/** Taking part from home: a study's link, and each visitor's way from it to their completion code. */
@NullMarked
package org.stridelab.server.visits;

import org.jspecify.annotations.NullMarked;
