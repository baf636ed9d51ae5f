/**
 * Designing a study by forms. The forms edit a draft of the study file, and the file's own reader is the only
 * validator.
 */
@NullMarked
package org.stridelab.server.designer;

import org.jspecify.annotations.NullMarked;
