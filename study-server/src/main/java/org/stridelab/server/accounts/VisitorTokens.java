package org.stridelab.server.accounts;

import java.util.Optional;

/** Recognises the stations in visitors' browsers, whose feature depends on this one. */
public interface VisitorTokens {
    /** Empty for any other token, and once the visitor is erased. */
    Optional<Viewer> visitorOf(String presented);
}
