package org.stridelab.protocols.files;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** The text of a file that somebody saved, whatever their editor or spreadsheet made of its encoding. */
public final class UserText {
    private static final String FENCE = "```";

    private UserText() {}

    public static String read(Path file, int mostBytes) {
        return of(file.toString(), UserFiles.read(file, mostBytes), mostBytes);
    }

    /** With line feeds for line ends. A file over the limit is bad input. */
    public static String of(String source, byte[] bytes, int mostBytes) {
        UserFiles.requireAtMost(source, bytes, mostBytes);
        try (BufferedReader reader = ReaderFactory.createBufferedReader(bytes, Charset.forName("windows-1252"))) {
            return unfenced(withLineFeeds(reader, bytes.length));
        } catch (IOException | UnsupportedCharsetException e) {
            throw new BadInputException(source, "the file's encoding cannot be read; save it again as UTF-8");
        }
    }

    /** In one buffer, since a few copies of a large table would fill the heap. */
    private static String withLineFeeds(BufferedReader reader, int mostCharacters) throws IOException {
        StringBuilder text = new StringBuilder(mostCharacters);
        char[] part = new char[8192];
        char before = 0;
        for (int count = reader.read(part); count >= 0; count = reader.read(part)) {
            for (int at = 0; at < count; before = part[at++]) {
                if (!(part[at] == '\uFEFF' && text.isEmpty()) && !(part[at] == '\n' && before == '\r')) {
                    text.append(part[at] == '\r' ? '\n' : part[at]);
                }
            }
        }
        return text.toString();
    }

    /** Text that was copied from a web page often brings its code fence along. Lines keep their numbers. */
    private static String unfenced(String text) {
        if (!text.contains(FENCE)) {
            return text;
        }
        String bare = text.strip();
        int firstLineEnd = text.indexOf('\n', text.indexOf(FENCE));
        return bare.startsWith(FENCE) && bare.endsWith("\n" + FENCE)
                ? text.substring(0, text.indexOf(FENCE)) + text.substring(firstLineEnd, text.lastIndexOf(FENCE))
                : text;
    }
}
