package org.stridelab.server.forms;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.PrivateLinks;

/**
 * One sending of a form.
 *
 * @param secret the hash of the page's id and all that was sent. It is never stored, since it decrypts the outcome
 */
record Submission(String page, String secret) {
    /** Empty for what no page of ours has sent, and for a form that cannot be read, which the route refuses. */
    static Optional<Submission> of(HttpServletRequest request) throws IOException {
        if (!request.getMethod().equals("POST") || request.getRequestURI().startsWith("/api/")) {
            return Optional.empty();
        }
        try {
            String page = request.getParameter(Forms.PAGE_ID);
            return page == null || !PrivateLinks.isToken(page)
                    ? Optional.empty()
                    : Optional.of(new Submission(page, fingerprint(request)));
        } catch (IllegalStateException | ServletException unreadable) {
            return Optional.empty();
        }
    }

    String sha256() {
        return Sha256.hex(secret);
    }

    String pageSha256() {
        return Sha256.hex(page);
    }

    private static String fingerprint(HttpServletRequest request) throws IOException, ServletException {
        MessageDigest digest = Sha256.digest();
        add(digest, request.getRequestURI() + " from " + request.getHeader(HttpHeaders.ORIGIN));
        new TreeMap<>(request.getParameterMap()).forEach((name, values) -> {
            for (String value : values) {
                add(digest, name);
                add(digest, value);
            }
        });
        if (String.valueOf(request.getContentType()).startsWith(MediaType.MULTIPART_FORM_DATA_VALUE)) {
            for (Part part : request.getParts()) {
                add(digest, part.getName() + " " + part.getSubmittedFileName() + " " + part.getSize());
                try (InputStream content = part.getInputStream()) {
                    digest.update(content.readAllBytes());
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void add(MessageDigest digest, String text) {
        digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
    }
}
