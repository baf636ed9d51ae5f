package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.launcher.PairingTest.Lab;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.server.Api;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;
import org.stridelab.server.https.MadeUpCertificate;
import org.stridelab.server.https.ServedCertificate;
import tools.jackson.databind.json.JsonMapper;

/** Whom stations and commands believe, against a server with the certificate that it has made. */
@Timeout(120)
class HttpsTest {
    @TempDir
    private static Path home;

    private static Path data;
    private static StudyServer server;
    private static Api api;

    @TempDir
    private Path folder;

    @BeforeAll
    static void start() throws Exception {
        data = home.resolve("stridelab-data/server");
        server =
                StudyServer.start(new ServerOptions(data).listenOn("0.0.0.0", 0).token(Api.TOKEN));
        api = new Api(server.address());
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    private String secret(URI address) throws Exception {
        Path file = folder.resolve("secret-" + Sha256.hex(address.toString()).substring(0, 32) + ".json");
        return JsonMapper.shared()
                .readTree(Files.readString(file))
                .get("secret")
                .asString();
    }

    @Test
    void aMachineInBetweenIsNotPairedAndNeverLearnsTheToken() throws Exception {
        MadeUpCertificate other = MadeUpCertificate.selfSigned(Instant.now());
        try (Relay relay = new Relay(api.address())) {
            URI address = relay.address("https");
            relay.show(other);
            try (Lab lab = new Lab(folder, "Lab", address)) {
                String code = lab.awaitCode();
                api.approve(code).expectRefusal(404, "another machine stands between");
                api.approve(code.substring(0, 7)).expect(404);
                String overheard = relay.heard();

                relay.passOn();
                Api.await("it shows another code", () -> !code.equals(lab.equipment.code));
                lab.pairWith(api);
                assertThat(overheard).contains("stridelab_station_").doesNotContain(secret(address));

                relay.show(other);
                lab.awaitNotice("The server at " + address + " shows a certificate that this computer does not know.");
                assertThat(relay.heard()).isEmpty();
            }
            // It passes on the real server's proof, which is for the real server's key.
            try (Lab lab = new Lab(folder, "Lab", address)) {
                api.approve(lab.awaitCode()).expect(404);
                assertThat(lab.notices.get(0)).contains("not the one that this station was paired with");
                assertThat(relay.heard()).contains("stridelab_station_").doesNotContain(secret(address));
                relay.passOn();
                lab.awaitNotice("Paired with");
            }
        }
    }

    @Test
    void aStationThatWasPairedOverHttpStaysPairedAndUploadsWhatWaits() throws Exception {
        String study = api.createStudy(PairingTest.SHORT_STUDY);
        api.enrol(study, "real", "P1").expect(201);
        try (Relay relay = new Relay(api.address())) {
            relay.speakPlainHttp();
            try (Lab lab = new Lab(folder, "Lab", relay.address("http"))) {
                lab.equipment.speed = 1;
                UUID id = lab.pairWith(api);
                api.sendSession(id, study, "P1").expect(202);
                Api.await("a trial runs", () -> lab.equipment.running != null);
                relay.passOn();
                lab.awaitNotice("The server at " + relay.address("http") + " speaks HTTPS.");
            }
            try (Lab lab = new Lab(folder, "Lab", relay.address("http"))) {
                assertThatThrownBy(lab.serving::get).hasMessageContaining("Give its address with https://");
            }
            relay.show(MadeUpCertificate.selfSigned(Instant.now()));
            try (Lab lab = new Lab(folder, "Lab", relay.address("https"))) {
                lab.awaitCode();
                assertThat(relay.heard()).doesNotContain(secret(relay.address("http")));
                relay.passOn();
                lab.awaitNotice("Paired with");
                assertThat(lab.station.awaitUploads(Duration.ofSeconds(30))).isTrue();
            }
        }
        assertThat(Api.columns(api.rows(study, "trials", "real"), "status")).containsExactly("interrupted");
    }

    private Run verify(Object address, String study, String variable, Object value) {
        return Run.with(
                Map.of(Terminal.TOKEN, Api.TOKEN, variable, value.toString()),
                "verify",
                "--server",
                address,
                "--study",
                study);
    }

    @Test
    void aCommandSendsItsTokenOnlyToAServerThatItWasToldToTrust() throws Exception {
        String study = api.createStudy(PairingTest.SHORT_STUDY);
        String trust = TrustedServers.VARIABLE;
        String key = ServerKey.of(
                        server.certificate().orElseThrow().getPublicKey().getEncoded())
                .fingerprint();
        verify(api.address(), study, trust, key).succeeded();
        verify(api.address().getAuthority(), study, "HOME", home).succeeded();
        verify(api.address(), study, trust, data.resolve(ServedCertificate.FILE))
                .succeeded();
        verify(api.address(), study, trust, key.substring(0, 20)).wasBadInput(trust);
        verify("http://" + api.address().getAuthority(), study, trust, key).wasBadInput("speaks HTTPS");
        Run.of("backup", folder.resolve("lab.zip"), "--data", data).succeeded();

        MadeUpCertificate authority = MadeUpCertificate.authority();
        Path file = authority.writeCertificate(folder.resolve("authority.pem"));
        try (Relay relay = new Relay(api.address())) {
            URI address = relay.address("https");
            for (int renewal = 0; renewal < 2; renewal++) {
                relay.show(authority.issueFor("127.0.0.1"));
                verify(address, study, trust, key).wasBadInput("does not know", trust);
                Run.of("simulate", "--server", address, "--study", study, "--participants", 1)
                        .wasBadInput(trust);
                Run.of("resend", "--server", address, folder).wasBadInput(trust);
                assertThat(relay.heard()).isEmpty();
                verify(address, study, trust, file).succeeded();
            }
            relay.show(authority.issueFor("127.0.0.2"));
            verify(address, study, trust, file).wasBadInput("is for another name");
            assertThat(relay.heard()).isEmpty();
        }
    }

    @Test
    void aBrowserGetsASecureCookieAndNoBanOnClickingThrough() {
        HttpHeaders headers = api.sendAs(null, "GET", "/login", HttpRequest.BodyPublishers.noBody())
                .headers();
        assertThat(headers.firstValue("Set-Cookie").orElseThrow()).contains("; Secure");
        assertThat(headers.firstValue("Strict-Transport-Security")).isEmpty();
    }

    @Test
    void optionsThatContradictEachOtherAreRefused() {
        Run.of("serve", "--plain-http", "--certificate", "lab.pem").wasBadInput("--plain-http");
        Run.of("serve", "--key", "lab.key").wasBadInput("only with --certificate");
        Run.of("serve", "--port", 0, "--data", folder, "--certificate", "lab.pem")
                .wasBadInput("lab.pem", "no such file");
        assertThat(folder).isEmptyDirectory();
    }
}
