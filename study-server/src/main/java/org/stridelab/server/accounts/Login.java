package org.stridelab.server.accounts;

import java.io.Serializable;
import java.util.List;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticatedPrincipal;
import org.springframework.security.core.Authentication;

/** What a browser's session holds. The role and the studies are not in it, since they are read for each request. */
record Login(String name, int generation) implements AuthenticatedPrincipal, Serializable {
    static Authentication of(Account account) {
        return UsernamePasswordAuthenticationToken.authenticated(
                new Login(account.name(), account.generation()), null, List.of());
    }

    @Override
    public String getName() {
        return name;
    }
}
