package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.desktop.ComputerClock;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.station.Station;
import org.stridelab.server.Api;

/** One seed's station, which is started again after each kill until its participant's session is finished. */
final class CampaignStation {
    final FaultSchedule schedule;
    final CampaignNetwork network;
    final String participant;
    /** What the server must have. */
    final Journalled kept = new Journalled();
    /** What it may have: also the records that were cut off, perhaps after they were uploaded. */
    final Journalled written = new Journalled();

    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Consumer<Fault> struck;
    private final Random chance;
    private Path folder;
    private volatile FailingDisk disk;
    private volatile int life;
    private int kills;
    /** Whether it took the session from the restored server before it had sent its journals. */
    private volatile boolean mayHaveRunAgain;

    private boolean isRestoreDue = true;
    /** Whether synced records were cut off a journal, which a restore can then take from the server too. */
    private boolean lostBothCopies;

    CampaignStation(FaultSchedule schedule, CampaignNetwork network, Path folder, Consumer<Fault> struck) {
        this.schedule = schedule;
        this.network = network;
        this.folder = folder;
        this.struck = struck;
        participant = "seed-" + schedule.seed();
        chance = new Random(schedule.seed());
    }

    /** A killed station's threads take a moment to end, and none of their requests may leave it. */
    boolean isAlive(String token) {
        return token.equals(token()) && !disk.isKilled();
    }

    /** A station that has finished before the restore is switched on again after it. */
    void run(URI proxy, String study) throws Exception {
        runUntilFinished(proxy, study);
        network.end();
        isRestoreDue = false;
        runUntilFinished(proxy, study);
        written.read(folder);
        assertThat(kept.read(folder)).as("a journal is still torn").isFalse();
        assertThat(Stored.journals(folder))
                .allMatch(journal -> journal.getParent().endsWith("uploaded"));
        if (notices.stream().anyMatch(notice -> notice.contains("sent what it lacked"))) {
            struck.accept(Fault.RESTORE);
        }
    }

    private void runUntilFinished(URI proxy, String study) throws Exception {
        for (boolean finished = false; !finished; life++) {
            FaultSchedule.Life fate = schedule.life(life);
            disk = new FailingDisk(folder, fate.disk());
            FutureTask<Boolean> program = new FutureTask<>(() -> serve(proxy, study));
            Thread thread = new Thread(program, token());
            thread.setDaemon(true);
            thread.start();
            while (thread.isAlive()) {
                thread.join(500);
                if (disk.isKilled()) {
                    thread.interrupt();
                }
            }
            for (int i = 0; i < disk.failedWrites(); i++) {
                struck.accept(Fault.STATION_DISK_FULL);
            }
            if (disk.isKilled()) {
                tear(fate);
            } else {
                finished = program.get();
            }
        }
    }

    /** Holds the server's copy to the journals, frame by frame. */
    void check(Api api, List<Map<String, String>> trials, List<Map<String, String>> answers) {
        List<String> counted = Api.columns(
                trials.stream()
                        .filter(trial -> trial.get("counted").equals("true"))
                        .toList(),
                "trial",
                "status");
        assertThat(counted)
                .as("the counted attempts")
                .doesNotHaveDuplicates()
                .isSubsetOf("1 complete", "2 complete")
                .hasSizeGreaterThanOrEqualTo(lostBothCopies ? 0 : 2);
        assertThat(trials.size())
                .as("only a kill costs an attempt, and a restore the laps that are run again")
                .isLessThanOrEqualTo(2 + kills + (mayHaveRunAgain ? 2 : 0));
        assertThat(Api.columns(trials, "attempt_id"))
                .map(UUID::fromString)
                .as("the stored attempts")
                .containsAll(kept.frames.keySet())
                .isSubsetOf(written.frames.keySet());
        for (Map<String, String> trial : trials) {
            UUID attempt = UUID.fromString(trial.get("attempt_id"));
            List<Frame> stored = Stored.recording(api, trial).frames();
            List<Frame> journalled = written.frames.get(attempt);
            assertThat(stored.size())
                    .as("the frames stored of %s", attempt)
                    .isBetween(kept.frames.getOrDefault(attempt, List.of()).size(), journalled.size())
                    .isEqualTo(Integer.parseInt(trial.get("frames")));
            assertThat(stored.equals(journalled.subList(0, stored.size())))
                    .as("each frame of %s is the journalled one", attempt)
                    .isTrue();
        }
        if (!lostBothCopies) {
            assertThat(answers.stream().filter(row -> row.get("instrument").equals("parkour")))
                    .as("the exported answers")
                    .hasSize(8)
                    .allMatch(row ->
                            row.get("status").equals("complete") && written.notes.containsValue(row.get("answer")));
        }
    }

    @Override
    public String toString() {
        return "Seed " + schedule.seed() + "\n  " + schedule + "\n  "
                + String.join("\n  ", notices.stream().distinct().toList());
    }

    private String token() {
        return schedule.seed() + "/" + life;
    }

    /** False where a full disk kept the station or the session from starting, and the experimenter tries again. */
    private boolean serve(URI proxy, String study) throws Exception {
        try (Station station = new Station(
                disk,
                "Lab",
                new Http(Trust.DEFAULT).client(List.of(proxy), token(), notices::add),
                ComputerClock.of(((InstantSource) network::now).withZone(ZoneOffset.UTC)),
                notices::add)) {
            if (network.isPastRestore()) {
                // A paired station hears of a restore with the heartbeat that sends it a session.
                Api.await(
                        "it has heard of the restore",
                        () -> disk.isKilled() || disk.failedWrites() > 0 || hasHeardOfRestore());
            }
            boolean heardFirst = network.isPastRestore() && hasHeardOfRestore();
            int handovers = network.handoversPastRestore();
            try {
                if (!station.run(
                        study, participant, new Sprinter(chance, () -> !schedule.runsAhead() && network.isBusy()))) {
                    assertThat(!heardFirst && network.isPastRestore())
                            .as("only its own journal, sent again, ends a session early")
                            .isTrue();
                    return false;
                }
            } catch (ServerRefusal refusal) {
                assertThat(refusal).hasMessageContaining("finished");
            } finally {
                mayHaveRunAgain |= !heardFirst && network.handoversPastRestore() > handovers;
            }
            assertThat(station.awaitUploads()).isEmpty();
            return isRestoreDue || hasHeardOfRestore();
        } catch (IOException e) {
            assertThat(e).hasMessage("No space left on device");
            return false;
        }
    }

    private boolean hasHeardOfRestore() throws IOException {
        try {
            return Files.readString(folder.resolve("restore.json")).contains('"' + network.restore() + '"');
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private void tear(FaultSchedule.Life fate) throws IOException {
        struck.accept(Fault.STATION_KILLED);
        kills++;
        folder = disk.remains();
        written.read(folder);
        for (Path journal : Stored.journals(folder)) {
            if (journal.getParent().equals(folder)) {
                try (RandomAccessFile file = new RandomAccessFile(journal.toFile(), "rw")) {
                    file.setLength(Math.max(RecordStream.header().length, file.length() - fate.bytesCut()));
                    file.setLength(file.length() + fate.zerosAdded());
                }
            }
        }
        // An earlier reading may hold records that this cut has taken before they were uploaded.
        if (fate.bytesCut() > 0) {
            kept.frames.clear();
            kept.notes.clear();
        }
        if (kept.read(folder)) {
            struck.accept(Fault.TORN_JOURNAL);
        }
        lostBothCopies |= !network.isPastRestore() && fate.bytesCut() > 0;
    }
}
