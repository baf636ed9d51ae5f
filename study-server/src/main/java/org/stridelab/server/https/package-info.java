/** The certificate with which the server speaks HTTPS: the lab's own, or one that it makes and keeps. */
@NullMarked
package org.stridelab.server.https;

import org.jspecify.annotations.NullMarked;
