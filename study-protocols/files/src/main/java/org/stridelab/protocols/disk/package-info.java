/** Finding and reading the files and plug-in folders that people name. */
@NullMarked
package org.stridelab.protocols.disk;

import org.jspecify.annotations.NullMarked;
