package org.stridelab.server.browser;

import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.UrlResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.context.request.WebRequest;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.web.Refusal;

/** Sends the compiled station's files compressed. A browser keeps them, and asks at each load whether they have changed. */
@Controller
class ProgramFiles {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Packed(String source, String tag, byte[] plain, byte[] compressed) {}

    private final BrowserProgram program;
    private final Map<String, Packed> packed = new HashMap<>();

    ProgramFiles(BrowserProgram program) {
        this.program = program;
    }

    @GetMapping("/vr/{name:\\w[\\w.-]*}")
    void send(
            @PathVariable String name,
            @RequestHeader(name = HttpHeaders.ACCEPT_ENCODING, defaultValue = "") String encodings,
            WebRequest request,
            HttpServletResponse response)
            throws IOException {
        Packed file = pack(
                name,
                program.file(name)
                        .or(() -> font(name))
                        .orElseThrow(() -> Refusal.notFound("The browser station has no file " + name + ".")));
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
        response.setHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        if (request.checkNotModified(file.tag())) {
            return;
        }
        byte[] body = file.plain();
        if (encodings.contains("gzip")) {
            response.setHeader(HttpHeaders.CONTENT_ENCODING, "gzip");
            body = file.compressed();
        }
        response.setContentType(MediaTypeFactory.getMediaType(name)
                .orElse(MediaType.APPLICATION_OCTET_STREAM)
                .toString());
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    /** The panels' font, from the JAR in which a desktop station has it. */
    private static Optional<URL> font(String name) {
        return Optional.ofNullable(
                name.endsWith(".otf")
                        ? ProgramFiles.class.getResource("/com/formdev/flatlaf/fonts/inter/" + name)
                        : null);
    }

    /** One at a time, so that a crowd of visitors has each file compressed once. */
    private synchronized Packed pack(String name, URL address) throws IOException {
        Resource file = new UrlResource(address);
        String source = address + " " + file.lastModified() + " " + file.contentLength();
        Packed known = packed.get(name);
        if (known == null || !known.source().equals(source)) {
            byte[] plain = file.getContentAsByteArray();
            ByteArrayOutputStream compressed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(compressed)) {
                out.write(plain);
            }
            // By content, so that several servers agree. It is weak, since it stands for both encodings.
            known = new Packed(source, "W/\"" + Sha256.hex(plain) + "\"", plain, compressed.toByteArray());
            packed.put(name, known);
        }
        return known;
    }
}
