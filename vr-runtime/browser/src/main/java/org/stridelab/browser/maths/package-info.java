/**
 * The functions of {@link StrictMath}, which Java defines as the algorithms of fdlibm 5.3. Every operation and its
 * order are part of that definition, so nothing here may be simplified. Short names are fdlibm's.
 */
@NullMarked
package org.stridelab.browser.maths;

import org.jspecify.annotations.NullMarked;
