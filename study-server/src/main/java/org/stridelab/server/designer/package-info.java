/**
 * Designing a study by forms. The forms edit a draft of the study file, in which every entry of a list has an identity.
 * Forms, differences and the merge follow from the format's description, and the file's reader is the only validator.
 */
@NullMarked
package org.stridelab.server.designer;

import org.jspecify.annotations.NullMarked;
