/** Reading the files that people bring, and telling them what is wrong with one. */
@NullMarked
package org.stridelab.protocols.files;

import org.jspecify.annotations.NullMarked;
