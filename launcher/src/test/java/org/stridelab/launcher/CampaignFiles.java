package org.stridelab.launcher;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.server.Api;

/** The browser station's page and files, kept so that a page loads while the campaign's server is down. */
final class CampaignFiles {

    private final Map<String, Api.Reply> files = new HashMap<>();

    CampaignFiles(Api api) {
        for (String path :
                List.of("/vr", "/vr/loader.js", "/vr/wasm-runtime.js", "/vr/station.wasm", "/assets/station.css")) {
            files.put(
                    path,
                    api.sendAs(null, "GET", path, HttpRequest.BodyPublishers.noBody())
                            .expect(200));
        }
    }

    String page() {
        return files.get("/vr").text();
    }

    void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Api.Reply file = files.get(exchange.getRequestURI().getPath());
            if (file == null) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                exchange.getResponseHeaders().set("Cache-Control", "max-age=3600");
                answer(exchange, file.headers().firstValue("Content-Type").orElseThrow(), file.bytes());
            }
        }
    }

    static void answer(HttpExchange exchange, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }
}
