/** Who may use the server: the login, and API tokens. */
@NullMarked
package org.stridelab.server.accounts;

import org.jspecify.annotations.NullMarked;
