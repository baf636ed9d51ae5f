package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.ui.Model;
import org.springframework.web.multipart.MultipartFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.tables.UserText;

/** What the console's forms have in common. */
public final class Forms {
    /** The hidden field by which a form that is sent twice is known. */
    public static final String PAGE_ID = "_page";

    private Forms() {}

    /** The chosen file if there is one, else what was typed. */
    public static byte[] fileOrText(Optional<MultipartFile> file, String text) throws IOException {
        return file.isPresent() && !file.get().isEmpty()
                ? file.get().getBytes()
                : text.getBytes(StandardCharsets.UTF_8);
    }

    /** An upload as a form's text box shows it again, which is empty if it is no text. */
    public static String shown(byte[] upload) {
        try {
            String text = UserText.of("The file", upload, upload.length);
            return text.indexOf('\0') < 0 ? text : "";
        } catch (BadInputException e) {
            return "";
        }
    }

    /** Prepares to show a form again with the reasons why it was refused. */
    public static Model redisplay(RuntimeException refusal, Model model, HttpServletResponse response) {
        response.setStatus(refusal instanceof Refusal known ? known.status().value() : HttpStatus.BAD_REQUEST.value());
        return model.addAttribute(
                "problems",
                refusal instanceof BadInputException bad
                        ? bad.problems()
                        : List.of(new Problem(0, "", String.valueOf(refusal.getMessage()))));
    }
}
