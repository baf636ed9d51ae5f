/** Participants: their codes, cohorts and orders, and their withdrawal. */
@NullMarked
package org.stridelab.server.participants;

import org.jspecify.annotations.NullMarked;
