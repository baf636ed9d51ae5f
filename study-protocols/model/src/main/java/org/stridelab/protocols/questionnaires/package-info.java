/** Questionnaires, their items and scoring keys, and the instruments that ship with Stridelab. */
@NullMarked
package org.stridelab.protocols.questionnaires;

import org.jspecify.annotations.NullMarked;
