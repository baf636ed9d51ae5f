package org.stridelab.server.participants;

import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.ui.Model;
import org.springframework.util.StringUtils;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.web.Forms;

/** Puts the reason why a form was refused where its page shows it. */
final class FieldErrors {
    private FieldErrors() {}

    /** Bad input stands beside its field. A refusal stands on top, since its form may no longer be on the page. */
    static Model show(String field, RuntimeException why, Model model, HttpServletResponse response) {
        Forms.redisplay(why, model, response);
        return why instanceof BadInputException bad
                ? model.addAttribute(
                        "errors",
                        Map.of(
                                field,
                                StringUtils.capitalize(bad.problems().get(0).message()) + "."))
                : model.addAttribute("refusal", why.getMessage());
    }
}
