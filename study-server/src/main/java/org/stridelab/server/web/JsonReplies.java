package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.messages.Messages;
import tools.jackson.databind.json.JsonMapper;

/** Writes JSON without Spring's negotiation: for filters, and for the routes that every station calls every second. */
public final class JsonReplies {
    private JsonReplies() {}

    public static void message(HttpServletResponse response, Object message) throws IOException {
        byte[] json = Messages.toBytes(message);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(json.length);
        response.getOutputStream().write(json);
    }

    /** An error, as RFC 9457 describes. */
    public static void problem(HttpServletResponse response, HttpStatus status, String detail, List<Problem> problems)
            throws IOException {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("type", "about:blank");
        body.put("title", status.getReasonPhrase());
        body.put("status", status.value());
        body.put("detail", detail);
        if (!problems.isEmpty()) {
            body.put("problems", problems);
        }
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(body));
    }
}
