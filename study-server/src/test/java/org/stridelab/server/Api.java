package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLSession;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.https.MadeUpCertificate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Talks HTTP to a server, as a script would. Single quotes in JSON stand for double ones. */
public final class Api {
    /** A lab chooses its own, with any punctuation. */
    public static final String TOKEN = "test:token";

    public record Reply(int status, HttpHeaders headers, byte[] bytes) {
        public String text() {
            return new String(bytes, StandardCharsets.UTF_8);
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(bytes);
        }

        public Reply expect(int expected) {
            assertThat(status).as(this::text).isEqualTo(expected);
            return this;
        }

        public void expectRefusal(int expected, String reason) {
            expect(expected);
            assertThat(headers.firstValue("Content-Type")).contains("application/problem+json");
            assertThat(json().get("detail").asString()).contains(reason);
        }
    }

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(MadeUpCertificate.trustingAny())
            .build();
    private static final AtomicInteger STUDIES = new AtomicInteger();

    private final URI address;

    public Api(URI address) {
        this.address = address;
    }

    public static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    /** A within-subject factor "c" with the levels c0, c1 and so on. */
    public static String conditions(int count) {
        return "'factors': [{'name': 'c', 'assignment': 'within', 'levels': ["
                + IntStream.range(0, count)
                        .mapToObj(i -> "{'name': 'c" + i + "'}")
                        .collect(Collectors.joining(",")) + "]}]";
    }

    public static byte[] studyFile(String id, String members) {
        return json("{'format': 1, 'id': '" + id + "', " + members + "}");
    }

    /** Asks ever less often until it is so; fails after a minute. */
    public static void await(String what, Callable<Boolean> isSo) throws Exception {
        long end = System.nanoTime() + 60_000_000_000L;
        for (long pauseMs = 10; !isSo.call(); pauseMs = Math.min(150, pauseMs * 3 / 2)) {
            assertThat(end - System.nanoTime()).as("waiting until " + what).isPositive();
            Thread.sleep(pauseMs);
        }
    }

    public URI address() {
        return address;
    }

    public Reply send(String method, String path, byte[] body) {
        return sendAs(TOKEN, method, "/api/v1" + path, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    /** The content type is the one that curl sends unless told otherwise. */
    public Reply sendAs(String token, String method, String path, HttpRequest.BodyPublisher body) {
        return sendAs(token, method, path, body, Map.of());
    }

    public Reply sendAs(
            String token, String method, String path, HttpRequest.BodyPublisher body, Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .method(method, body)
                .header("Content-Type", "application/x-www-form-urlencoded");
        headers.forEach(request::header);
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public Reply get(String path) {
        return send("GET", path, new byte[0]);
    }

    /** Creates a study under a fresh id, and returns that. */
    public String createStudy(String members) {
        String id = "study-" + STUDIES.incrementAndGet();
        send("POST", "/studies", studyFile(id, members)).expect(201);
        return id;
    }

    public Reply enrol(String study, String cohort, String... codes) {
        return send(
                "POST",
                "/studies/" + study + "/participants?cohort=" + cohort,
                json("code\n" + String.join("\n", codes)));
    }

    /** Opens the cohort's link with these members as its terms, and returns its path. */
    public String openLink(String study, String cohort, String terms) {
        Reply opened = send("POST", "/studies/" + study + "/link?cohort=" + cohort, json("{" + terms + "}"))
                .expect(200);
        return URI.create(opened.json().get("url").asString()).getPath();
    }

    public Reply requestSession(String study, String participant, UUID station) {
        return send(
                "POST",
                "/studies/" + study + "/sessions",
                Messages.toBytes(new SessionRequest(
                        participant,
                        new StationIdentity(station, "Lab"),
                        participant.startsWith("SIM") ? "simulated" : "headset",
                        null)));
    }

    public Handover takeSession(String study, String participant, UUID station) {
        return Messages.read(
                requestSession(study, participant, station).expect(200).bytes(), Handover.class);
    }

    public Reply approve(String pairingCode) {
        return send("POST", "/stations", Messages.toBytes(Map.of("code", pairingCode)));
    }

    public Reply revoke(UUID station) {
        return send("DELETE", "/stations/" + station, new byte[0]);
    }

    public Reply sendSession(UUID station, String study, String participant) {
        return send(
                "POST",
                "/stations/" + station + "/sessions",
                Messages.toBytes(Map.of("study", study, "participant", participant)));
    }

    /** The station as it is listed; a missing node if it is not. */
    public JsonNode station(UUID id) {
        return get("/stations")
                .expect(200)
                .json()
                .valueStream()
                .filter(station -> station.get("id").asString().equals(id.toString()))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    public Reply withdraw(String study, String participant) {
        return send(
                "POST",
                "/studies/" + study + "/withdrawals",
                json("{'participant': '" + participant + "', 'reason': 'felt sick'}"));
    }

    public Reply upload(SessionPlan plan, List<? extends SessionRecord> records) {
        return send("POST", "/sessions/" + plan.session() + "/records", RecordStream.encodeAll(records));
    }

    public byte[] export(String study, String table, String cohort) {
        return get("/studies/" + study + "/export/" + table + ".csv?cohort=" + cohort)
                .expect(200)
                .bytes();
    }

    public List<Map<String, String>> rows(String study, String table, String cohort) {
        return rows(export(study, table, cohort));
    }

    public static List<Map<String, String>> rows(byte[] csv) {
        return CsvReader.builder().ofNamedCsvRecord(new String(csv, StandardCharsets.UTF_8)).stream()
                .map(NamedCsvRecord::getFieldsAsMap)
                .toList();
    }

    /** Each row's values in these columns, joined by spaces. */
    public static List<String> columns(List<Map<String, String>> rows, String... names) {
        return rows.stream()
                .map(row -> Stream.of(names)
                        .map(name -> Objects.requireNonNull(row.get(name), name))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Runs the tasks all at the same moment. */
    public static <T> List<T> atOnce(int count, IntFunction<T> task) {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            return IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> task.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    /** What the server shows, if it speaks HTTPS. */
    public Optional<Certificate> certificate() {
        try {
            Optional<SSLSession> secured = HTTP.send(
                            HttpRequest.newBuilder(address.resolve("/actuator/health"))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .sslSession();
            return secured.isEmpty()
                    ? Optional.empty()
                    : Optional.of(secured.get().getPeerCertificates()[0]);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
