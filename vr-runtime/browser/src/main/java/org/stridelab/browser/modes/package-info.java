/** What the station's page can be opened for. */
@NullMarked
package org.stridelab.browser.modes;

import org.jspecify.annotations.NullMarked;
