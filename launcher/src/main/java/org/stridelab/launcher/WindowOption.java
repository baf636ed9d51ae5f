package org.stridelab.launcher;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.runtime.window.WindowOptions;
import picocli.CommandLine.Option;

/** The options of every command that opens a window. */
final class WindowOption {
    @Option(names = "--window", paramLabel = "WxH", description = "The window's size. Default: 1280x720.")
    private String size = "1280x720";

    @Option(
            names = "--antialiasing",
            paramLabel = "N",
            description = "Samples for each pixel: 1, 2, 4 or 8. Default: 4.")
    private int antialiasing = 4;

    WindowOptions check(boolean visible, Terminal terminal) {
        Matcher given = Pattern.compile("(\\d{3,4})[xX×](\\d{3,4})").matcher(size.strip());
        if (!given.matches() || Integer.parseInt(given.group(1)) < 100 || Integer.parseInt(given.group(2)) < 100) {
            throw new BadInputException(
                    "--window",
                    Wording.quote(size) + " must be a width and a height from 100 to 9999, such as 1280x720");
        }
        if (!List.of(1, 2, 4, 8).contains(antialiasing)) {
            throw new BadInputException("--antialiasing", "must be 1, 2, 4 or 8, not " + antialiasing);
        }
        return new WindowOptions(
                Integer.parseInt(given.group(1)),
                Integer.parseInt(given.group(2)),
                antialiasing,
                visible,
                terminal.defaultData("screenshots"));
    }
}
