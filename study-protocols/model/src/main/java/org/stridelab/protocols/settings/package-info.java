/** The one catalogue of everything that a study can set or vary. */
@NullMarked
package org.stridelab.protocols.settings;

import org.jspecify.annotations.NullMarked;
