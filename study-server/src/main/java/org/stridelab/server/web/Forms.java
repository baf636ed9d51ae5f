package org.stridelab.server.web;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.springframework.web.multipart.MultipartFile;
import org.stridelab.protocols.files.BadInputException;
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
}
