package org.stridelab.server.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.messages.Messages;

/**
 * Makes {@code @RequestBody} get an API request's body as it was sent, and never more than the route's {@link BodyLimit}.
 * The types that a request names are passed over, since curl calls any body a form.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 12)
public final class Bodies extends OncePerRequestFilter {
    /** For the routes that every station calls every second, without Spring's negotiation of the reply's type. */
    public static void write(HttpServletResponse response, Object message) throws IOException {
        byte[] json = Messages.toBytes(message);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(json.length);
        response.getOutputStream().write(json);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getRequestURI().startsWith("/api/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Once its stream is asked for, Tomcat no longer parses a body for parameters.
        InputStream sent = request.getInputStream();
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getContentType() {
                        return MediaType.APPLICATION_JSON_VALUE;
                    }

                    @Override
                    public @Nullable String getHeader(String name) {
                        return namesType(name) ? getContentType() : super.getHeader(name);
                    }

                    @Override
                    public Enumeration<String> getHeaders(String name) {
                        return namesType(name)
                                ? Collections.enumeration(List.of(getContentType()))
                                : super.getHeaders(name);
                    }

                    @Override
                    public ServletInputStream getInputStream() throws IOException {
                        return new Received(read(request, sent));
                    }
                },
                response);
    }

    private static boolean namesType(String header) {
        return header.equalsIgnoreCase(HttpHeaders.CONTENT_TYPE) || header.equalsIgnoreCase(HttpHeaders.ACCEPT);
    }

    private static byte[] read(HttpServletRequest request, InputStream sent) throws IOException {
        if (String.valueOf(request.getContentType()).startsWith("multipart/")) {
            throw new BadInputException(
                    "The request",
                    "send the file as the body itself, not in a form; with curl, use --data-binary @FILE");
        }
        BodyLimit limit =
                request.getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) instanceof HandlerMethod route
                        ? route.getMethodAnnotation(BodyLimit.class)
                        : null;
        int mostBytes = limit == null ? BodyBudget.SMALL_BYTES : limit.value();
        if (request.getContentLengthLong() <= mostBytes) {
            byte[] body = sent.readNBytes(Math.min(mostBytes, BodyBudget.SMALL_BYTES) + 1);
            if (body.length > BodyBudget.SMALL_BYTES && body.length <= mostBytes) {
                BodyBudget.claim(request, mostBytes);
                body = new SequenceInputStream(new ByteArrayInputStream(body), sent).readNBytes(mostBytes + 1);
            }
            if (body.length <= mostBytes) {
                return body;
            }
        }
        throw Refusal.tooLarge("The request's body is larger than the limit of " + mostBytes + " bytes.");
    }

    private static final class Received extends ServletInputStream {
        private final ByteArrayInputStream bytes;

        Received(byte[] body) {
            bytes = new ByteArrayInputStream(body);
        }

        @Override
        public int read() {
            return bytes.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            return bytes.read(into, offset, length);
        }

        @Override
        public boolean isFinished() {
            return bytes.available() == 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setReadListener(ReadListener listener) {
            throw new IllegalStateException("No route reads asynchronously");
        }
    }
}
