package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A new account, made as an administrator would, and logged in. */
public final class Colleague {
    public static final String PASSWORD = "walk the long way";

    private static final AtomicInteger MADE = new AtomicInteger();

    public final String name;
    public final Console console;

    private final Api api;
    private String token;

    public Colleague(Api api, Console admin, String role, String... studies) {
        this.api = api;
        name = role + "-" + MADE.incrementAndGet();
        assertThat(admin.submit("/accounts", "username", name, "role", role, "password", PASSWORD)
                        .body())
                .contains("The account is created");
        for (String study : studies) {
            assertThat(admin.submit("/studies/" + study + "/team", "username", name)
                            .body())
                    .contains(name + " now finds");
        }
        console = new Console(api, name, PASSWORD);
    }

    /** The password or token that a page shows once. */
    static String secretIn(HttpResponse<String> page) {
        Matcher secret = Pattern.compile("id=\"secret\">([^<]+)<").matcher(page.body());
        assertThat(secret.find()).as(page::body).isTrue();
        return secret.group(1);
    }

    public String token() {
        if (token == null) {
            token = secretIn(console.submit("/tokens", "name", "a script"));
        }
        return token;
    }

    /** Calls the API with their token. */
    public Api.Reply send(String method, String path, byte[] body) {
        return api.sendAs(token(), method, "/api/v1" + path, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    public Api.Reply get(String path) {
        return send("GET", path, new byte[0]);
    }
}
