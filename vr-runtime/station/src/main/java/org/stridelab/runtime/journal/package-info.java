/** What a station has recorded, kept in its platform's storage until the server has it. */
@NullMarked
package org.stridelab.runtime.journal;

import org.jspecify.annotations.NullMarked;
