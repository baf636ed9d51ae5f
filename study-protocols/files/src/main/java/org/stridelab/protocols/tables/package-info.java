/** Reading what people bring: text in any encoding, and tables as CSV or workbooks. A station needs none of it. */
@NullMarked
package org.stridelab.protocols.tables;

import org.jspecify.annotations.NullMarked;
