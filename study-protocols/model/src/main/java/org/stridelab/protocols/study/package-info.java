/** A study's design: its factors, conditions and procedure, and the file that states them. */
@NullMarked
package org.stridelab.protocols.study;

import org.jspecify.annotations.NullMarked;
