package org.stridelab.server.web;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.stridelab.protocols.files.BadInputException;

/**
 * Gives {@code @RequestBody} the body as it was sent, and never more than the route's {@link BodyLimit}. The types that
 * the request names are passed over, since curl calls any body a form.
 */
final class ApiRequest extends HttpServletRequestWrapper {
    private final InputStream sent;
    private final IntConsumer takeRoom;

    ApiRequest(HttpServletRequest request, IntConsumer takeRoom) throws IOException {
        super(request);
        // Once its stream is asked for, Tomcat no longer parses a body for parameters.
        sent = request.getInputStream();
        this.takeRoom = takeRoom;
    }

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
        return namesType(name) ? Collections.enumeration(List.of(getContentType())) : super.getHeaders(name);
    }

    private static boolean namesType(String header) {
        return header.equalsIgnoreCase(HttpHeaders.CONTENT_TYPE) || header.equalsIgnoreCase(HttpHeaders.ACCEPT);
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        if (String.valueOf(super.getContentType()).startsWith("multipart/")) {
            throw new BadInputException(
                    "The request",
                    "send the file as the body itself, not in a form; with curl, use --data-binary @FILE");
        }
        BodyLimit limit = getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) instanceof HandlerMethod route
                ? route.getMethodAnnotation(BodyLimit.class)
                : null;
        int mostBytes = limit == null ? BodyBudget.SMALL_BYTES : limit.value();
        if (getContentLengthLong() <= mostBytes) {
            byte[] body = sent.readNBytes(Math.min(mostBytes, BodyBudget.SMALL_BYTES) + 1);
            if (body.length > BodyBudget.SMALL_BYTES && body.length <= mostBytes) {
                takeRoom.accept(mostBytes);
                body = new SequenceInputStream(new ByteArrayInputStream(body), sent).readNBytes(mostBytes + 1);
            }
            if (body.length <= mostBytes) {
                return new Received(body);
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
