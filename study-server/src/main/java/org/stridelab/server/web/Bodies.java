package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.messages.Messages;

/** Reads a request's body as it was sent, whatever its content type claims, and never more than a limit. */
public final class Bodies {
    private static final int MOST_MESSAGE_BYTES = 64 << 10;

    private Bodies() {}

    /** Must come before any parameter is read, or a body sent as a form would be parsed and gone. */
    public static byte[] read(HttpServletRequest request, int mostBytes) throws IOException {
        if (String.valueOf(request.getContentType()).startsWith("multipart/")) {
            throw new BadInputException(
                    "The request",
                    "send the file as the body itself, not in a form; with curl, use --data-binary @FILE");
        }
        if (request.getContentLengthLong() <= mostBytes) {
            byte[] body = request.getInputStream().readNBytes(Math.min(mostBytes, BodyBudget.SMALL_BYTES) + 1);
            if (body.length > BodyBudget.SMALL_BYTES && body.length <= mostBytes) {
                BodyBudget.claim(request, mostBytes);
                body = new SequenceInputStream(new ByteArrayInputStream(body), request.getInputStream())
                        .readNBytes(mostBytes + 1);
            }
            if (body.length <= mostBytes) {
                return body;
            }
        }
        throw Refusal.tooLarge("The request's body is larger than the limit of " + mostBytes + " bytes.");
    }

    public static <T> T message(HttpServletRequest request, Class<T> type) throws IOException {
        return Messages.read(read(request, MOST_MESSAGE_BYTES), type);
    }

    /** A reply in the JSON that stations read. */
    public static ResponseEntity<byte[]> reply(HttpStatus status, Object message) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(Messages.toBytes(message));
    }

    /** The same for the routes that every station calls every second, without Spring's negotiation of its type. */
    public static void write(HttpServletResponse response, Object message) throws IOException {
        byte[] json = Messages.toBytes(message);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(json.length);
        response.getOutputStream().write(json);
    }
}
