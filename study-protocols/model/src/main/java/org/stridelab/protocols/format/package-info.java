/**
 * Describes a file's format, part by part and field by field. Reading, the JSON Schema, and the console's forms,
 * differences and merge all follow from that description.
 */
@NullMarked
package org.stridelab.protocols.format;

import org.jspecify.annotations.NullMarked;
