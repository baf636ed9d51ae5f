/** What a trial records: frames, controls and events, and the compact chunks that hold them. */
@NullMarked
package org.stridelab.protocols.recording;

import org.jspecify.annotations.NullMarked;
