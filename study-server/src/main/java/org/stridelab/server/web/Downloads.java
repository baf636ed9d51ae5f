package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Files that are streamed. The stream is never closed by hand: only a route that returns gives it a proper end. */
public final class Downloads {
    private static final String DESCRIPTION = Downloads.class.getName();

    private Downloads() {}

    /** {@code what} follows "Downloaded" in the audit log. Empty text keeps the download out of it. */
    public static OutputStream begin(HttpServletResponse response, String contentType, String fileName, String what)
            throws IOException {
        RequestContextHolder.currentRequestAttributes()
                .setAttribute(DESCRIPTION, what, RequestAttributes.SCOPE_REQUEST);
        response.setContentType(contentType);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(fileName).build().toString());
        return response.getOutputStream();
    }

    /** What the request has downloaded, or empty text. It is given once, though an error page may follow the route. */
    public static String takeDescription(HttpServletRequest request) {
        Object what = request.getAttribute(DESCRIPTION);
        request.removeAttribute(DESCRIPTION);
        return Objects.toString(what, "");
    }
}
