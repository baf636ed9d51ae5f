package org.stridelab.server;

import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.web.util.HtmlUtils;

/** A browser window on a draft, without scripts: it sends back every control of the page that it shows. */
public final class DraftWindow {
    private static final Pattern CONTROL =
            Pattern.compile("(?s)<input ([^>]*)>|<textarea ([^>]*)>\n(.*?)</textarea>|<select ([^>]*)>(.*?)</select>");

    private final Console console;
    private final Map<String, List<String>> fields = new LinkedHashMap<>();
    private HttpResponse<String> shown;

    DraftWindow(Console console, String path) {
        this(console, console.get(path));
    }

    public DraftWindow(Console console, HttpResponse<String> page) {
        this.console = console;
        show(page);
    }

    public DraftWindow type(String name, String value) {
        fields.put(name, List.of(value));
        return this;
    }

    public DraftWindow press(String button) {
        return type("do", button).postTo(path());
    }

    DraftWindow postTo(String path) {
        show(console.post(
                path,
                fields.entrySet().stream()
                        .flatMap(field -> field.getValue().stream()
                                .map(value -> encoded(field.getKey()) + "=" + encoded(value.replace("\n", "\r\n"))))
                        .collect(Collectors.joining("&"))));
        return this;
    }

    int status() {
        return shown.statusCode();
    }

    public String path() {
        return shown.uri().getPath();
    }

    String value(String name) {
        return String.join("\n", fields.get(name));
    }

    public String html() {
        return shown.body();
    }

    public String text() {
        return textOf(html());
    }

    /** The errors and help that stand beside a field. */
    String beside(String name) {
        return textOf(find("(?s)id=\"" + Pattern.quote(name) + "-about\">(.*?)</div>", html()));
    }

    private void show(HttpResponse<String> response) {
        shown = response;
        fields.clear();
        CONTROL.matcher(html()).results().forEach(control -> {
            int kind = control.group(1) != null ? 1 : control.group(2) != null ? 2 : 4;
            String tag = control.group(kind);
            String name = find("name=\"([^\"]*)\"", tag);
            String value = switch (kind) {
                case 1 -> find("value=\"([^\"]*)\"", tag).replace("\n", "");
                case 2 -> control.group(3);
                default ->
                    find(
                            "value=\"([^\"]*)\"" + (control.group(5).contains("selected=") ? "[^>]*selected=" : ""),
                            control.group(5));
            };
            boolean unticked = tag.matches("(?s).*type=\"(checkbox|radio)\".*") && !tag.contains("checked=");
            if (!name.isEmpty()
                    && !unticked
                    && !tag.contains("disabled=")
                    && !(name.equals("_csrf") && fields.containsKey(name))) {
                fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(HtmlUtils.htmlUnescape(value));
            }
        });
    }

    private static String find(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.find() ? found.group(1) : "";
    }

    private static String textOf(String html) {
        return HtmlUtils.htmlUnescape(html.replaceAll("<[^>]*>", "")).replaceAll("\\s+", " ");
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
