package org.stridelab.server.participants;

import java.util.Map;
import org.springframework.util.StringUtils;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.web.Reply;

/** Puts the reason why a form was refused where its page shows it. */
final class FieldErrors {
    private FieldErrors() {}

    /** Bad input stands beside its field. A refusal stands on top, since its form may no longer be on the page. */
    static Reply show(String field, RuntimeException why, Reply reply) {
        reply.refused(why);
        return why instanceof BadInputException bad
                ? reply.with(
                        "errors",
                        Map.of(
                                field,
                                StringUtils.capitalize(bad.problems().get(0).message()) + "."))
                : reply.with("refusal", why.getMessage());
    }
}
