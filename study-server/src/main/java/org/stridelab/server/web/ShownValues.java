package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Writes into a form the stored values that it shows, for an {@link Edit}. */
@Component("shown")
public record ShownValues(HttpServletRequest request) {

    public String field(String form) {
        return Edit.PREFIX + form;
    }

    /** A refused form comes back as it was typed, so it still stands on the values that it first showed. */
    public String value(String form, Map<String, ?> stored) {
        String earlier = request.getMethod().equals("POST") ? request.getParameter(field(form)) : null;
        return earlier != null ? earlier : JsonMapper.shared().writeValueAsString(stored);
    }
}
