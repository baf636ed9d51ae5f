package org.stridelab.server.forms;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.Serializable;
import java.net.HttpCookie;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.support.RequestContextUtils;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.springframework.web.util.WebUtils;
import org.stridelab.server.accounts.BrowserSessions;

/**
 * How a form was answered.
 *
 * @param flash what the page after the redirect is to say, such as a new token
 * @param cookieBefore the session's cookie as the form came with it, or empty
 * @param cookieAfter another if the form logged in or out, or changed a password
 */
record Outcome(
        int status,
        Map<String, List<String>> headers,
        String body,
        @Nullable FlashMap flash,
        String cookieBefore,
        String cookieAfter)
        implements Serializable {
    static Outcome of(HttpServletRequest request, ContentCachingResponseWrapper response) {
        Map<String, List<String>> headers = new HashMap<>();
        response.getHeaderNames().forEach(name -> headers.put(name, new ArrayList<>(response.getHeaders(name))));
        if (response.getContentType() != null) {
            headers.put(HttpHeaders.CONTENT_TYPE, List.of(response.getContentType()));
        }
        return new Outcome(
                response.getStatus(),
                headers,
                new String(response.getContentAsByteArray(), StandardCharsets.ISO_8859_1),
                RequestContextUtils.getOutputFlashMap(request),
                cookieOf(request),
                response.getHeaders(HttpHeaders.SET_COOKIE).stream()
                        .flatMap(header -> HttpCookie.parse(header).stream())
                        .filter(cookie -> cookie.getName().equals(BrowserSessions.COOKIE))
                        .map(HttpCookie::getValue)
                        .reduce(cookieOf(request), (earlier, later) -> later));
    }

    /** Whether it is the same browser, which may or may not have had the first answer's cookie by then. */
    boolean isFor(HttpServletRequest request) {
        return List.of(cookieBefore, cookieAfter).contains(cookieOf(request));
    }

    void writeTo(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        headers.forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        response.getOutputStream().write(body.getBytes(StandardCharsets.ISO_8859_1));
    }

    private static String cookieOf(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, BrowserSessions.COOKIE))
                .map(Cookie::getValue)
                .orElse("");
    }
}
