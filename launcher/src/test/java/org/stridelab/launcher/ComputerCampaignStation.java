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
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.desktop.ComputerClock;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.station.Station;
import org.stridelab.server.Api;

/** A seed's station as on a lab's computer, on a disk that fails. */
final class ComputerCampaignStation extends CampaignStation {

    private final Random chance;
    private volatile FailingDisk disk;

    ComputerCampaignStation(FaultSchedule schedule, CampaignNetwork network, Path folder, Consumer<Fault> struck) {
        super(schedule, network, folder, struck);
        chance = new Random(schedule.seed());
    }

    @Override
    boolean isAlive(String token) {
        return token.equals(token()) && !disk.isKilled();
    }

    @Override
    boolean live(URI proxy, String study, FaultSchedule.Life fate) throws Exception {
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
            return false;
        }
        return program.get();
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
