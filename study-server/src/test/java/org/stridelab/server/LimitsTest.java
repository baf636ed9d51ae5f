package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.StationIdentity;

@ExtendWith(SharedServer.class)
class LimitsTest {
    private static final String UPLOADS = "/sessions/" + new UUID(1, 2) + "/records";
    private static final byte[] LARGE = new byte[100_000];

    @Test
    @Tag(SharedServer.RUN_ONCE)
    void stalledUploadsTurnAwayOnlyLargeUploadsAndOnlyUntilTheyEnd(Api api) throws Exception {
        List<Socket> stalled = new ArrayList<>();
        AtomicReference<Api.Reply> reply = new AtomicReference<>();
        try {
            Api.await("there is no more room", () -> {
                stalled.add(post(api, "127.0.0.1", UPLOADS, RecordStream.MAX_UPLOAD_BYTES, LARGE));
                reply.set(api.send("POST", UPLOADS, LARGE));
                return reply.get().status() != 400;
            });
            assertThat(stalled).hasSizeGreaterThanOrEqualTo(4);
            reply.get().expectRefusal(503, "Send it again");
            assertThat(reply.get().headers().firstValue("Retry-After")).contains("1");
            withoutLength(api, UPLOADS, LARGE).expect(503);
            withoutLength(api, UPLOADS, new byte[5000]).expectRefusal(400, "not Stridelab records");
            withoutLength(api, "/studies", Api.studyFile("padded", "'seed': 1" + " ".repeat(900_000)))
                    .expect(201);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
        Api.await("the room is free", () -> api.send("POST", UPLOADS, LARGE).status() == 400);
    }

    @Test
    @Tag(SharedServer.RUN_ONCE)
    void aBodyWithoutALengthIsHeldToTheSameLimit(Api api) {
        for (int i = 0; i < 4; i++) {
            withoutLength(api, "/studies", new byte[(1 << 20) + 1]).expectRefusal(413, "limit of 1048576 bytes");
        }
        withoutLength(api, "/pairing-requests", LARGE).expectRefusal(413, "limit of 65536 bytes");
    }

    @Test
    @Tag(SharedServer.RUN_ONCE)
    void aBodyWithinItsLimitIsReadEvenIfItTakesAllTheRoom(Api api) {
        api.send("POST", "/studies/" + api.createStudy("'seed': 1") + "/lost-sessions", new byte[4 << 20])
                .expect(400);
    }

    @Test
    @Tag(SharedServer.RUN_ONCE)
    void aBodyIsTakenAsSentWhateverTypesAreNamedAndItsFaultIsSaid(Api api) throws Exception {
        String study = api.createStudy("'seed': 1");
        String path = "/studies/" + study;
        HttpClient http = HttpClient.newHttpClient();
        List<String> types =
                List.of("application/x-www-form-urlencoded", "text/plain", "no type", "multipart/form-data");
        for (String type : types) {
            HttpResponse<String> reply = http.send(
                    HttpRequest.newBuilder(api.address().resolve("/api/v1" + path + "/participants?cohort=pilot"))
                            .header("Authorization", "bearer " + Api.TOKEN)
                            .header("Content-Type", type)
                            .header("Accept", "text/csv")
                            .POST(BodyPublishers.ofString(
                                    "code,room (export)\nP" + types.indexOf(type) + ",a+b=c&cohort=real"))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(reply.body()).contains(type.startsWith("multipart") ? "--data-binary" : "\"added\":1");
        }
        assertThat(Api.columns(api.rows(study, "participants", "pilot"), "room"))
                .hasSize(3)
                .containsOnly("a+b=c&cohort=real");

        api.send("POST", path + "/withdrawals", Api.json("{'cause': 'other'}")).expectRefusal(400, "participant");
        api.send("POST", path + "/withdrawals", Api.json("code=P1")).expectRefusal(400, "not the expected JSON");
        api.send("POST", path + "/withdrawals", new byte[0]).expectRefusal(400, "is empty");
        try (Socket socket = post(api, "127.0.0.1", path + "/withdrawals", 100, Api.json("{'participant': 'P1'}"))) {
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 4");
        }
    }

    @Test
    void largeFormsLeaveNothingInMemory(Api api) {
        byte[] form = ("username=" + "a".repeat(3_000_000)).getBytes(StandardCharsets.UTF_8);
        long before = liveBytes();
        assertThat(Api.atOnce(
                        20,
                        i -> api.sendAs(
                                        null,
                                        "POST",
                                        "/login",
                                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(form)))
                                .status()))
                .contains(403)
                .isSubsetOf(403, 503);
        assertThat(liveBytes() - before).isLessThan(20_000_000);
    }

    @Test
    void aRosterWhoseHeadingsWouldMultiplyIsRefused(Api api) {
        String headings =
                IntStream.range(0, 10).mapToObj(i -> ",k" + i + "x".repeat(190)).collect(Collectors.joining());
        String rows = IntStream.range(0, 3000)
                .mapToObj(i -> "\nC" + i + ",1".repeat(10))
                .collect(Collectors.joining());
        api.send(
                        "POST",
                        "/studies/" + api.createStudy("'seed': 1") + "/participants",
                        Api.json("code" + headings + rows))
                .expectRefusal(400, "limit of 4000000 characters");
    }

    @Test
    void oneAddressCannotTakeEveryPairingCode(Api api, StudyServer server) throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "only Linux has a second loopback address");
        JdbcClient jdbc = SharedServer.database(server);
        try {
            for (int i = 0; i < 100; i++) {
                assertThat(askToPair(api, "127.0.0.2")).startsWith("HTTP/1.1 200");
            }
            assertThat(askToPair(api, "127.0.0.2"))
                    .startsWith("HTTP/1.1 429")
                    .contains("Retry-After: 1", "at this address");
            assertThat(askToPair(api, "127.0.0.3")).startsWith("HTTP/1.1 200");
        } finally {
            jdbc.sql("delete from pairing_request").update();
        }
    }

    private static long liveBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static String askToPair(Api api, String from) throws IOException {
        byte[] body = Messages.toBytes(
                new PairingRequest(new StationIdentity(UUID.randomUUID(), "Lab"), "secret-" + UUID.randomUUID()));
        try (Socket socket = post(api, from, "/pairing-requests", body.length, body)) {
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static Api.Reply withoutLength(Api api, String path, byte[] body) {
        return api.sendAs(
                Api.TOKEN,
                "POST",
                "/api/v1" + path,
                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
    }

    private static Socket post(Api api, String from, String path, int declaredBytes, byte[] sent) throws IOException {
        Socket socket = new Socket(api.address().getHost(), api.address().getPort(), InetAddress.getByName(from), 0);
        socket.getOutputStream()
                .write(("POST /api/v1" + path
                                + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
                                + Api.TOKEN + "\r\nContent-Length: " + declaredBytes + "\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        socket.getOutputStream().write(sent);
        return socket;
    }
}
