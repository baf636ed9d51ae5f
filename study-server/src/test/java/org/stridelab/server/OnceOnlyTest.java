package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.files.Sha256;

/** Forms that are sent twice, without a browser. */
@ExtendWith(SharedServer.class)
class OnceOnlyTest {

    private static String found(String pattern, String page) {
        Matcher found = Pattern.compile(pattern).matcher(page);
        assertThat(found.find()).as(pattern).isTrue();
        return found.group(1);
    }

    private static String load(Console console, String path) {
        return found("name=\"_page\" value=\"(\\w+)\"", console.page(path));
    }

    private static String secretIn(HttpResponse<String> reply) {
        return found("id=\"secret\">([^<]+)", reply.body());
    }

    private static int count(StudyServer server, String name) {
        return SharedServer.database(server)
                .sql("select count(*) from api_token where name = ?")
                .param(name)
                .query(Integer.class)
                .single();
    }

    @Test
    void theSecondClickShowsTheFirstOnesTokenWhichIsNotStoredInTheClear(Api api, StudyServer server) {
        Console console = new Console(api);
        String page = load(console, "/tokens");
        String secret = secretIn(console.submit("/tokens", "_page", page, "name", "twice"));

        assertThat(secretIn(console.submit("/tokens", "_page", page, "name", "twice")))
                .isEqualTo(secret);
        assertThat(count(server, "twice")).isOne();
        assertThat(console.page("/tokens")).doesNotContain(secret);
        assertThat(SharedServer.database(server)
                        .sql("select outcome from form_submission where page_sha256 = ?")
                        .param(Sha256.hex(page))
                        .query((row, index) -> new String(row.getBytes(1), StandardCharsets.ISO_8859_1))
                        .single())
                .doesNotContain(secret, console.sessionCookie());
    }

    @Test
    void clicksThatOverlapActOnce(Api api, StudyServer server) {
        Console console = new Console(api);
        String page = load(console, "/tokens");
        assertThat(Api.atOnce(
                        6,
                        click -> console.submit("/tokens", "_page", page, "name", "overlapping")
                                .statusCode()))
                .containsOnly(200);
        assertThat(count(server, "overlapping")).isOne();
    }

    @Test
    void otherContentAMendedFormAndAFreshPageAllAct(Api api, StudyServer server) {
        Console console = new Console(api);
        String page = load(console, "/tokens");
        assertThat(console.submit("/tokens", "_page", page, "name", "").statusCode())
                .isEqualTo(400);
        for (String name : List.of("this", "that", "this")) {
            console.submit("/tokens", "_page", page, "name", name);
        }
        console.submit("/tokens", "_page", load(console, "/tokens"), "name", "this");

        assertThat(count(server, "this")).isEqualTo(3);
        assertThat(count(server, "that")).isOne();
    }

    @Test
    void aFileCountsByItsContent(Api api) {
        Console console = new Console(api);
        String page = load(console, "/new-study");
        for (String id : List.of("once-a", "once-a", "once-b")) {
            byte[] file = Api.studyFile(id, Api.conditions(2));
            HttpResponse<String> reply = console.upload("/new-study", "file", "study.json", file, "_page", page);
            assertThat(reply.uri().getPath()).isEqualTo("/studies/" + id);
            assertThat(reply.body()).contains("The study is created");
        }
    }

    @Test
    void aFormWhoseServerDiedIsNotRepeatedUnasked(Api api, StudyServer server) {
        Console console = new Console(api);
        String page = load(console, "/tokens");
        console.submit("/tokens", "_page", page, "name", "cut off");
        SharedServer.database(server)
                .sql(
                        "update form_submission set outcome = null, sent_at = sent_at - interval '1' minute where page_sha256 = ?")
                .param(Sha256.hex(page))
                .update();

        HttpResponse<String> reply = console.submit("/tokens", "_page", page, "name", "cut off");

        assertThat(reply.statusCode()).isEqualTo(409);
        assertThat(reply.body()).contains("This form was sent before");
        assertThat(count(server, "cut off")).isOne();
    }
}
