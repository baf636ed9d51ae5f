package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.server.Api;

/** One seed's station, which is started again after each kill until its participant's session is finished. */
abstract class CampaignStation {
    final FaultSchedule schedule;
    final CampaignNetwork network;
    final String participant;
    /** What the server must have. */
    final Journalled kept = new Journalled();
    /** What it may have: also the records that were cut off, perhaps after they were uploaded. */
    final Journalled written = new Journalled();

    final List<String> notices = new CopyOnWriteArrayList<>();
    final Consumer<Fault> struck;

    Path folder;

    private volatile int life;
    int kills;
    /** Whether it took the session from the restored server before it had sent its journals. */
    volatile boolean mayHaveRunAgain;

    boolean isRestoreDue = true;
    /** Whether synced records were cut off a journal, which a restore can then take from the server too. */
    boolean lostBothCopies;

    CampaignStation(FaultSchedule schedule, CampaignNetwork network, Path folder, Consumer<Fault> struck) {
        this.schedule = schedule;
        this.network = network;
        this.folder = folder;
        this.struck = struck;
        participant = "seed-" + schedule.seed();
    }

    /** A killed station's threads take a moment to end, and none of their requests may leave it. */
    abstract boolean isAlive(String token);

    /** Runs the station until it is killed or has nothing left to do, and says whether its session is finished. */
    abstract boolean live(URI proxy, String study, FaultSchedule.Life fate) throws Exception;

    /** Hears each upload on its way. */
    void sends(byte[] upload) {}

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
            finished = live(proxy, study, schedule.life(life));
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

    String token() {
        return schedule.seed() + "/" + life;
    }
}
