package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.HtmlUtils;

/** One study's pages in the console, with their forms sent as a browser would. Paths start below the study. */
final class Desk {
    record Page(int status, String html) {
        /** What a reader sees, on one line. */
        String text() {
            return HtmlUtils.htmlUnescape(html.replaceAll("<[^>]*>", " ")).replaceAll("\\s+", " ");
        }

        Page expect(int expected, String... phrases) {
            assertThat(status).as(this::text).isEqualTo(expected);
            for (String phrase : phrases) {
                assertThat(text()).contains(phrase);
            }
            return this;
        }

        /** The first group of the first match in the page's source. */
        String find(String pattern) {
            Matcher found = Pattern.compile(pattern).matcher(html);
            assertThat(found.find()).as(() -> pattern + " in " + text()).isTrue();
            return found.group(1);
        }

        String field(String name) {
            return find("name=\"" + name + "\" value=\"([^\"]*)\"");
        }
    }

    private final Console console;
    private final String base;

    Desk(Api api, String study) {
        this(new Console(api), study);
    }

    Desk(Console console, String study) {
        this.console = console;
        base = "/studies/" + study;
    }

    Console console() {
        return console;
    }

    Page get(String path) {
        HttpResponse<String> response = console.get(base + path);
        return new Page(response.statusCode(), response.body());
    }

    String text(String path) {
        return get(path).expect(200).text();
    }

    Page post(String path, String... namesAndValues) {
        HttpResponse<String> response = console.submit(base + path, (Object[]) namesAndValues);
        return new Page(response.statusCode(), response.body());
    }
}
