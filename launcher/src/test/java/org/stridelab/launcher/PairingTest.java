package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.runtime.desktop.ComputerClock;
import org.stridelab.runtime.disk.StationFolder;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.journal.Storage;
import org.stridelab.runtime.session.PairedPresenter;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.station.PairedStation;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

/** A real paired station against the real server. */
@ExtendWith(SharedServer.class)
@Timeout(120)
class PairingTest {
    static final String SHORT_STUDY = "'course': 'practice', 'settings': {'docking.count': 1}, " + Api.conditions(2);

    /** Equipment that a test steers, with a simulated person in it. */
    static final class ScriptedPresenter implements PairedPresenter {
        volatile String inputSource = "headset";
        volatile double speed = Double.POSITIVE_INFINITY;
        volatile long seed = 1;
        volatile String trouble;
        volatile String welcomeFailure;
        volatile String code;
        volatile String showing = "nothing";
        volatile LiveTrial running;

        @Override
        public String inputSource() {
            return inputSource;
        }

        @Override
        public Map<String, String> facts() {
            return Map.of("runtime", "Monado 25", "headset", "Valve Index", "refresh_rate_hz", "120");
        }

        @Override
        public void showPairingCode(String pairingCode) {
            showing = "pairing code";
            code = pairingCode;
        }

        @Override
        public void showWaitingRoom() {
            showing = "waiting room";
            code = null;
        }

        @Override
        public Optional<String> trouble() {
            return Optional.ofNullable(trouble);
        }

        @Override
        public String showing() {
            return showing;
        }

        @Override
        public void welcome(SessionPlan plan, BooleanSupplier leave) {
            if (welcomeFailure != null) {
                throw new IllegalStateException(welcomeFailure);
            }
        }

        @Override
        public void showInstructions(Step.Instructions instructions, BooleanSupplier leave) {}

        @Override
        public void rest(Step.Break pause, BooleanSupplier leave) {}

        @Override
        public void runTrial(Step.Trial step, LiveTrial trial) throws InterruptedException {
            showing = "the course";
            running = trial;
            new SimulatedParticipant(seed, speed).runTrial(step, trial);
        }
    }

    /** A station that serves on a thread of its own. */
    static final class Lab implements AutoCloseable {
        final ScriptedPresenter equipment = new ScriptedPresenter();
        final List<String> notices = new CopyOnWriteArrayList<>();
        final PairedStation station;
        final FutureTask<Void> serving;

        private final Storage folder;
        private final Thread thread;

        Lab(Path where, String name, URI server) throws IOException {
            this(where, name, server, null);
        }

        /** Without other equipment, it has its scripted one. */
        Lab(Path where, String name, URI server, PairedPresenter other) throws IOException {
            this(where, name, List.of(server), other);
        }

        Lab(Path where, String name, List<URI> servers, PairedPresenter other) throws IOException {
            this(StationFolder.tryOpen(where).orElseThrow(), name, servers, other);
        }

        Lab(Storage folder, String name, List<URI> servers, PairedPresenter other) throws IOException {
            this.folder = folder;
            station = new PairedStation(
                    folder,
                    name,
                    servers.stream().map(URI::toString).toList(),
                    new Http(Trust.DEFAULT),
                    other == null ? equipment : other,
                    ComputerClock.of(Clock.systemUTC()),
                    notices::add);
            serving = new FutureTask<>(() -> {
                station.serve();
                return null;
            });
            thread = new Thread(serving);
            thread.start();
        }

        String awaitCode() throws Exception {
            Api.await("a code is shown", () -> equipment.code != null);
            return equipment.code;
        }

        /** Takes the notice away, so that the same can be awaited again. */
        void awaitNotice(String start) throws Exception {
            Api.await("it says " + start, () -> notices.removeIf(notice -> notice.startsWith(start)));
        }

        UUID pairWith(Api api) throws Exception {
            String id = api.approve(awaitCode()).expect(201).json().get("id").asString();
            awaitNotice("Paired with");
            return UUID.fromString(id);
        }

        void interrupt() throws InterruptedException {
            thread.interrupt();
            thread.join();
        }

        @Override
        public void close() throws IOException, InterruptedException {
            interrupt();
            station.close();
            if (folder instanceof StationFolder locked) {
                locked.close();
            }
        }
    }

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Api api;
    private final String study;

    @TempDir
    private Path folder;

    PairingTest(Api api) {
        this.api = api;
        study = api.createStudy(SHORT_STUDY);
        api.enrol(study, "real", "P1", "P2").expect(201);
    }

    private Lab lab() throws IOException {
        return new Lab(folder, "Lab 1", api.address());
    }

    @Test
    void aFullDiskIsTroubleWhileIdleAndAnAlertInATrialWhichLosesNothing() throws Exception {
        FillableDisk disk = new FillableDisk(folder);
        Console console = new Console(api);
        try (Lab lab = new Lab(disk, "Crammed", List.of(api.address()), null)) {
            UUID id = lab.pairWith(api);
            disk.full = true;
            Api.await(
                    "it is in trouble",
                    () -> api.station(id).get("state").asString().equals("trouble"));
            api.sendSession(id, study, "P1").expectRefusal(409, "Its disk cannot be written");
            disk.full = false;
            Api.await(
                    "it is ready", () -> api.station(id).get("state").asString().equals("ready"));

            lab.equipment.speed = 15;
            api.sendSession(id, study, "P1").expect(202);
            Api.await("a trial runs", () -> lab.equipment.running != null);
            disk.full = true;
            Api.await(
                    "the console raises the alarm",
                    () -> console.page("/alerts").contains("The disk of Crammed is full. Do not close"));
            assertThat(api.station(id).get("trouble").asString()).contains("only in memory");
            lab.equipment.speed = Double.POSITIVE_INFINITY;
            disk.full = false;
            lab.awaitNotice("The session of P1 in " + study + " is finished.");
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
            assertThat(console.page("/alerts")).doesNotContain("Crammed");
        }
        assertThat(Api.columns(api.rows(study, "trials", "real"), "attempt", "status"))
                .containsExactly("1 complete", "1 complete");
    }

    private List<String> trials(String... columns) {
        return Api.columns(api.rows(study, "trials", "real"), columns);
    }

    private void sendAndAwaitATrial(UUID station) throws Exception {
        api.sendSession(station, study, "P1").expect(202);
        Api.await("a trial runs", () -> api.station(station).at("/session/live").isObject());
    }

    private List<Path> secrets() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith("secret"))
                    .toList();
        }
    }

    @Test
    void aStationIsPairedOnceAndThenRunsWhatIsSentToIt() throws Exception {
        UUID id;
        try (Lab lab = lab()) {
            String code = lab.awaitCode();
            id = lab.pairWith(api);
            assertThat(lab.notices)
                    .containsExactly(
                            "Pairing code: " + code,
                            "Enter it on the console's Stations page: " + api.address() + "/stations");
            assertThat(api.station(id).get("showing").asString()).isEqualTo("waiting room");
            for (String participant : List.of("P1", "P2")) {
                api.sendSession(id, study, participant).expect(202);
                lab.awaitNotice("The session of " + participant + " in " + study + " is finished.");
            }
            lab.interrupt();
            assertThatThrownBy(lab.serving::get).hasCauseInstanceOf(InterruptedException.class);
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
        }
        assertThat(trials("counted", "input_source", "runtime", "headset", "refresh_rate_hz", "station"))
                .hasSize(4)
                .containsOnly("true headset Monado 25 Valve Index 120 " + id);
        assertThat(secrets()).hasSize(1);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(secrets().get(0))))
                    .isEqualTo("rw-------");
        }
        try (Lab lab = new Lab(folder, "Lab 2", URI.create(api.address() + "/"))) {
            lab.awaitNotice("Paired with " + api.address() + " as Lab 2. Waiting for a session.");
            assertThat(lab.notices).isEmpty();
            assertThat(api.station(id).get("name").asString()).isEqualTo("Lab 2");
        }
    }

    @Test
    void aRevokedStationEndsItsTrialKeepsItAndUploadsItWhenPairedAgain() throws Exception {
        try (Lab lab = lab()) {
            lab.equipment.speed = 2;
            UUID id = lab.pairWith(api);
            String revokedSecret = Files.readString(secrets().get(0));
            sendAndAwaitATrial(id);
            api.revoke(id).expect(204);
            lab.awaitCode();
            assertThat(lab.notices).anyMatch(notice -> notice.contains("token was revoked"));
            assertThat(lab.station.awaitUploads(Duration.ofMillis(500))).isFalse();
            assertThat(trials("counted")).doesNotContain("true");

            assertThat(lab.pairWith(api)).isEqualTo(id);
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
            assertThat(trials("trial", "status", "counted")).containsExactly("1 complete true");
            assertThat(Files.readString(secrets().get(0))).isNotEqualTo(revokedSecret);
        }
    }

    @Test
    void aPausedTrialDoesNotHoldARevokedStationForEver() throws Exception {
        try (Lab lab = lab()) {
            lab.equipment.speed = 1;
            UUID id = lab.pairWith(api);
            sendAndAwaitATrial(id);
            String session = api.station(id).at("/session/id").asString();
            api.send("POST", "/sessions/" + session + "/commands", Api.json("{'kind': 'pause'}"))
                    .expect(201);
            Api.await("it has paused", () -> lab.equipment.running.isPaused());
            api.revoke(id).expect(204);
            lab.pairWith(api);
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
            assertThat(trials("status")).containsExactly("stopped");
        }
    }

    @Test
    void aSessionThatCannotRunIsReportedAndTheStationServesOn() throws Exception {
        try (Lab lab = lab()) {
            UUID id = lab.pairWith(api);
            lab.equipment.welcomeFailure = "The controllers are off.";
            api.sendSession(id, study, "P1").expect(202);
            String failure = "The session of P1 in " + study + " failed: The controllers are off.";
            lab.awaitNotice(failure);
            assertThat(api.station(id).get("failure").asString()).isEqualTo(failure);

            lab.equipment.welcomeFailure = null;
            api.sendSession(id, study, "P1").expect(202);
            lab.awaitNotice("The session of P1 in " + study + " is finished.");
            assertThat(api.station(id).get("failure").isNull()).isTrue();
        }
    }

    @Test
    void anInterruptedSessionWaitsUntilItIsSentAgain() throws Exception {
        UUID id;
        try (Lab lab = lab()) {
            lab.equipment.speed = 1;
            id = lab.pairWith(api);
            sendAndAwaitATrial(id);
        }
        try (Lab lab = lab()) {
            lab.awaitNotice("Paired with");
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
            assertThat(api.station(id).get("state").asString()).isEqualTo("ready");
            assertThat(trials("status")).containsExactly("interrupted");
            api.sendSession(id, study, "P1").expect(202);
            lab.awaitNotice("The session of P1");
            assertThat(lab.station.awaitUploads(PATIENCE)).isTrue();
        }
        assertThat(trials("trial", "attempt", "counted")).containsExactly("1 1 false", "1 2 true", "2 1 true");
    }

    @Test
    void aServerThatIsDownIsWaitedOut() throws Exception {
        try (FlakyNetwork network = new FlakyNetwork(api)) {
            network.down = true;
            try (Lab lab = new Lab(folder, "Lab", network.address())) {
                lab.awaitNotice("The server at " + network.address() + " is not available");
                network.down = false;
                api.approve(lab.awaitCode()).expect(201);
            }
        }
    }

    @Test
    void itStaysPairedAsTheServersOfOneInstallationComeAndGo() throws Exception {
        try (Lab lab = lab()) {
            lab.pairWith(api);
        }
        try (FlakyNetwork added = new FlakyNetwork(api)) {
            for (int status : List.of(200, 404, 502)) {
                added.portalStatus = status;
                try (Lab lab = new Lab(folder, "Lab", List.of(added.address(), api.address()), null)) {
                    lab.awaitNotice("The server at " + added.address() + " is not available. Going on with");
                    lab.awaitNotice("Paired with " + api.address());
                }
            }
            added.portalStatus = 0;
            try (Lab lab = new Lab(folder, "Lab", added.address())) {
                lab.awaitNotice("Paired with " + added.address());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 401, 404, 501})
    void anotherProgramIsNamedAsSuchAndLearnsNoToken(int status) throws Exception {
        try (Lab lab = lab()) {
            lab.awaitCode();
        }
        String stored = Files.readString(secrets().get(0));
        List<String> tokens = new CopyOnWriteArrayList<>();
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                tokens.add(
                        exchange.getRequestHeaders().getFirst("Authorization").replace("Bearer ", ""));
                exchange.sendResponseHeaders(status, -1);
            }
        });
        other.start();
        URI address = URI.create("http://127.0.0.1:" + other.getAddress().getPort());
        try (Lab lab = new Lab(folder, "Lab", address)) {
            assertThatThrownBy(lab.serving::get)
                    .cause()
                    .isInstanceOf(IOException.class)
                    .hasMessageStartingWith(address + " is not a Stridelab server.");
        } finally {
            other.stop(0);
        }
        assertThat(tokens).isNotEmpty().noneMatch(stored::contains);
    }

    @Test
    void aNameThatCannotBeOneIsBadInput() {
        assertThatThrownBy(() -> new Lab(new FillableDisk(folder), " ", List.of(api.address()), null))
                .isInstanceOf(BadInputException.class);
    }
}
