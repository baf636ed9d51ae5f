package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.runtime.input.Device;

/** Phases with trial.durationS. */
class FixedTimeTest {
    /** From the start, a lap is 5 m to its first banner and 20 m to its last. Only the first coin is in the way. */
    private static final Course SHORT = Puppet.course("""
            'road': [{'type': 'straight', 'lengthM': 60}], 'banners': [{'alongM': 10}, {'alongM': 20}, {'alongM': 30}],
            'coins': [{'alongM': 14, 'aboveM': 1}, {'alongM': 26, 'aboveM': 9}]""");

    private static Puppet gliding(String duration) {
        Puppet puppet = new Puppet(
                SHORT,
                "technique=continuous",
                "continuous.speedMps=5",
                "respawn.holdS=0",
                "trial.timeLimitS=3",
                duration);
        puppet.push(Device.LEFT_HAND, 0, 1);
        puppet.until(puppet.trial::isOver);
        return puppet;
    }

    @Test
    void lapsRepeatUntilTheTimeWhichCompletesTheTrial() {
        // Two laps of 4 s, each followed by a run-up of 1 s, and a quarter of a third.
        Puppet puppet = gliding("trial.durationS=11");
        double startS = puppet.events("lap-start").get(0).timeS();

        assertThat(puppet.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(puppet.events("lap-end").stream()
                        .mapToDouble(end -> end.timeS() - startS)
                        .toArray())
                .containsExactly(new double[] {4, 9}, within(0.03));
        assertThat(puppet.events("lap-end")).allMatch(end -> end.value("coin_share") == 0.5);
        assertThat(puppet.events("trial-end").get(0).timeS() - startS).isCloseTo(11, within(0.012));
        assertThat(puppet.events("trial-end").get(0).value("distance_m")).isCloseTo(45, within(0.3));
        assertThat(puppet.events("laps-over").get(0).value("laps_covered")).isCloseTo(2.25, within(0.01));
        assertThat(puppet.events("laps-over").get(0).value("coin_share")).isEqualTo(0.6);
        assertThat(puppet.events("stage-abandoned")).hasSize(1);
        assertThat(puppet.events("respawn")).isEmpty();
    }

    @Test
    void itCountsWithoutAFinishedLapButNotWithoutAStart() {
        Puppet slow = gliding("trial.durationS=2");
        Puppet idle = new Puppet(SHORT, "trial.timeLimitS=3", "trial.durationS=1");
        idle.until(idle.trial::isOver);

        assertThat(slow.trial.outcome()).contains(Outcome.COMPLETE);
        assertThat(slow.events("laps-over").get(0).value("laps_covered")).isCloseTo(0.5, within(0.01));
        assertThat(idle.trial.outcome()).contains(Outcome.TIMED_OUT);
    }

    @Test
    void targetsRepeatUntilTheTime() {
        ReachTrial done = new ReachTrial(
                        ReachTrial.world(""),
                        1,
                        "{'x': 0, 'z': -2}, {'x': 0, 'z': 0}",
                        "trial.durationS=4",
                        "trial.timeLimitS=1")
                .walk(0, -2, 1)
                .walk(0, 0, 1)
                .walk(0, -2, 1)
                .stand(2);

        assertThat(done.events("target-reached")).hasSize(3);
        assertThat(done.events("phase-end"))
                .singleElement()
                .matches(end -> end.timeS() == 4 && end.cause().equals("complete"));
    }
}
