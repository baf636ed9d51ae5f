package org.stridelab.server.audit;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingRequestWrapper;
import org.springframework.web.util.WebUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** What a request names: in its query or form, or at the top of the small JSON message that is its body. */
final class Fields {
    /** Keeps the start of an API request's body as its route reads it. */
    @Component
    static final class BodyKeeper extends OncePerRequestFilter {
        private static final int MOST_BYTES = 64 << 10;
        private static final Pattern NAMES_A_SUBJECT = Pattern.compile("/api/.*/(withdrawals|sessions|commands)");

        @Override
        protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
                throws ServletException, IOException {
            chain.doFilter(
                    NAMES_A_SUBJECT.matcher(request.getRequestURI()).matches()
                            ? new ContentCachingRequestWrapper(request, MOST_BYTES)
                            : request,
                    response);
        }
    }

    private final HttpServletRequest request;
    private final Optional<JsonNode> message;

    Fields(HttpServletRequest request) {
        this.request = request;
        message = Optional.ofNullable(WebUtils.getNativeRequest(request, ContentCachingRequestWrapper.class))
                .map(kept -> parse(kept.getContentAsByteArray()));
    }

    /** A route that reads a message ignores the query, so the log does too. */
    Optional<String> get(String name) {
        return message.map(body -> body.path(name).asString(""))
                .or(() -> Optional.ofNullable(request.getParameter(name)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
