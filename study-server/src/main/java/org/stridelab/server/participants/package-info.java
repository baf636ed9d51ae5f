/** Participants: their codes, cohorts, orders and contact details, and how they leave and are replaced. */
@NullMarked
package org.stridelab.server.participants;

import org.jspecify.annotations.NullMarked;
