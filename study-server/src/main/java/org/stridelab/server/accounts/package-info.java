/** Who may use the server: accounts with their roles and studies, the login, API tokens, and what each route asks. */
@NullMarked
package org.stridelab.server.accounts;

import org.jspecify.annotations.NullMarked;
