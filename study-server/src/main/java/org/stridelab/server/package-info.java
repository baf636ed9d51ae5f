/** The study server: console and API, one package for each feature. */
@NullMarked
package org.stridelab.server;

import org.jspecify.annotations.NullMarked;
