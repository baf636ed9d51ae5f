/** JSON as station and server exchange and store it. */
@NullMarked
package org.stridelab.protocols.messages;

import org.jspecify.annotations.NullMarked;
