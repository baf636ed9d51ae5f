package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.yaml.snakeyaml.Yaml;

@ExtendWith(SharedServer.class)
class AccessTest {
    private static final String ASKING = "POST /api/v1/pairing-requests";

    private final Api api;
    private final List<String> routes;

    AccessTest(Api api, StudyServer server) {
        this.api = api;
        routes = server
                .context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(route -> route.getMethodsCondition().getMethods().stream()
                        .flatMap(method -> route.getPatternValues().stream().map(path -> method + " " + path)))
                .toList();
    }

    private Api.Reply call(String route, String token) {
        String[] parts = route.replaceAll("\\{\\w+}", "1").split(" ");
        return api.sendAs(token, parts[0], parts[1], HttpRequest.BodyPublishers.noBody());
    }

    @Test
    void onlyTheLoginTheHealthCheckAndAskingToBePairedAreOpen() {
        assertThat(routes).hasSizeGreaterThan(25);
        for (String route : routes) {
            if (route.equals(ASKING)) {
                call(route, null).expectRefusal(400, "malformed");
            } else if (route.contains("/api/")) {
                call(route, null).expectRefusal(401, "Authorization: Bearer");
                call(route, "").expect(401);
            } else if (route.startsWith("POST")) {
                call(route, Api.TOKEN).expect(403);
            } else if (!route.equals("GET /login")) {
                assertThat(call(route, Api.TOKEN).expect(302).headers().firstValue("Location"))
                        .get()
                        .asString()
                        .endsWith("/login");
            }
        }
        assertThat(call("GET /actuator/health", null)
                        .expect(200)
                        .json()
                        .get("status")
                        .asString())
                .isEqualTo("UP");
    }

    @Test
    void aStationsTokenOpensOnlyTheStationsRoutes() {
        String token = new MadeUpStation(api).pair().secret;
        List<String> own = List.of(
                ASKING,
                "POST /api/v1/heartbeats",
                "POST /api/v1/studies/{id}/sessions",
                "POST /api/v1/sessions/{session}/records");
        assertThat(routes).containsAll(own);
        for (String route : routes) {
            if (own.contains(route)) {
                call(route, token).expect(400);
            } else if (route.contains("/api/")) {
                call(route, token).expectRefusal(403, "only that station's own sessions");
            } else if (!route.equals("GET /login")) {
                call(route, token).expect(route.startsWith("POST") ? 403 : 302);
            }
        }
    }

    @Test
    void aLoginOpensNoApiRouteAndNoFormWithoutItsToken() {
        Console console = new Console(api);
        assertThat(console.get("/api/v1/studies").statusCode()).isEqualTo(401);
        assertThat(console.post("/new-study/example", "example=swing-speed").body())
                .contains("The form has expired");
        assertThat(console.get("/actuator/env").statusCode()).isEqualTo(404);
    }

    @Test
    void theOpenApiDescriptionHasExactlyTheApisRoutes() {
        Map<String, Map<String, Map<String, Object>>> description =
                new Yaml().load(api.get("/openapi.yaml").expect(200).text());
        List<String> described = description.get("paths").entrySet().stream()
                .flatMap(path -> path.getValue().keySet().stream()
                        .filter(key -> !key.equals("parameters"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
        assertThat(routes).filteredOn(route -> route.contains("/api/")).containsExactlyInAnyOrderElementsOf(described);
    }
}
