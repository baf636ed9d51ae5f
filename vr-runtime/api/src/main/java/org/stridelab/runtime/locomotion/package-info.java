/** What a technique is written against. */
@NullMarked
package org.stridelab.runtime.locomotion;

import org.jspecify.annotations.NullMarked;
