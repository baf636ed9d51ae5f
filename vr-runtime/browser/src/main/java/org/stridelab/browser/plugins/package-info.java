/** The plug-ins that were compiled into the station. */
@NullMarked
package org.stridelab.browser.plugins;

import org.jspecify.annotations.NullMarked;
