package org.stridelab.browser.page;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stridelab.protocols.session.Facts;
import org.teavm.jso.JSBody;

/** What a browser says of itself and of its headset. Only names and versions are kept, which single nobody out. */
public final class UserAgent {
    /** Most browsers also claim to be those that follow them here. */
    private static final List<Map.Entry<String, String>> BROWSERS = List.of(
            Map.entry("OculusBrowser", "Meta Quest Browser"),
            Map.entry("PicoBrowser", "Pico Browser"),
            Map.entry("Wolvic", "Wolvic"),
            Map.entry("Edg", "Edge"),
            Map.entry("Firefox", "Firefox"),
            Map.entry("Chrome", "Chrome"),
            Map.entry("Version", "Safari"));

    private static final Pattern HEADSET =
            Pattern.compile("(?i)\\b(Quest( \\d\\w?| Pro)?|Pico (Neo ?)?\\d( Ultra| Pro)?|Vive (Focus|XR) \\w+)\\b");

    private final String text;

    UserAgent(String text) {
        this.text = text;
    }

    public static UserAgent here() {
        return new UserAgent(read());
    }

    /** What every trial in this page records. */
    public static Map<String, String> facts() {
        return Map.of(Facts.BROWSER, here().browser() + (isWasm() ? " (WebAssembly)" : " (JavaScript)"));
    }

    String browser() {
        for (Map.Entry<String, String> known : BROWSERS) {
            Matcher version = Pattern.compile(known.getKey() + "/(\\d{1,4}(\\.\\d{1,4})?)")
                    .matcher(text);
            if (version.find()) {
                return known.getValue() + " " + version.group(1);
            }
        }
        return "an unknown browser";
    }

    /** Only a headset's own browser names it. */
    public Optional<String> headset() {
        Matcher name = HEADSET.matcher(text);
        return name.find() ? Optional.of(name.group()) : Optional.empty();
    }

    @JSBody(script = "return navigator.userAgent;")
    private static native String read();

    @JSBody(script = "return document.documentElement.dataset.build === 'wasm';")
    private static native boolean isWasm();
}
