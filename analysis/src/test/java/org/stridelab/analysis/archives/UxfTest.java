package org.stridelab.analysis.archives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stridelab.analysis.export.MadeUpCohort;
import org.stridelab.analysis.measures.Pose;

class UxfTest {
    private static final String FOLDER = "s/P-01/S001/";

    @Test
    void trialsPointToTheirTrackersWhichAreInTheWorldOnTheSessionsClock() throws IOException {
        MadeUpCohort data = new MadeUpCohort(MadeUpCohort.MIXED)
                .enrol("P-01", "finished", 0)
                .form(0, "complete", Map.of("rpe1", "7"))
                .lap(2, "complete", false, 1)
                .lap(3, "complete", true, 1)
                .lap(6, "timed-out", false, 1)
                .lap(2, "complete", true, 1);
        Unzipped zip = Unzipped.of(Archive.UXF, data, new UxfObjects("xrcam", "l", "r", "rig"));
        String results = FOLDER + "trial_results.csv";
        assertThat(zip.text(results))
                .startsWith("experiment,ppid,session_num,trial_num,block_num,trial_num_in_block,start_time,end_time,");
        assertThat(zip.columns(
                        results,
                        "trial_num",
                        "block_num",
                        "trial_num_in_block",
                        "start_time",
                        "trial",
                        "attempt",
                        "counted"))
                .containsExactly(
                        "1|1|1|0|2|1|false", "2|1|2|100|3|1|true", "3|2|1|200|5|1|false", "4|3|1|300|2|2|true");
        assertThat(zip.columns(
                        results,
                        "end_time",
                        "arm-swing.maxSpeedMps",
                        "xrcam_movement_location_0",
                        "l_movement_location_0"))
                .contains("160.033333|5|" + FOLDER + "trackers/xrcam_movement_T002.csv|");
        assertThat(zip.text(FOLDER + "trackers/xrcam_movement_T002.csv").lines())
                .containsExactly(
                        "time,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z",
                        "100,1,1.7,2,0,270,0",
                        "100.011111,1,1.7,2,0,270,0",
                        "160.022222,1,1.7,2,0,270,0");
        assertThat(zip.rows(FOLDER + "trackers/r_movement_T002.csv")).hasSize(1);
        assertThat(zip.files().keySet()).noneMatch(file -> file.contains("/l_movement"));
        assertThat(zip.columns(FOLDER + "other/events_T002.csv", "time", "pos_z"))
                .startsWith("100|2.5");
        assertThat(zip.columns(FOLDER + "other/scores.csv", "score_value")).containsExactly("7");
        assertThat(zip.columns(FOLDER + "session_info/participant_details.csv", "participant_id"))
                .containsExactly(MadeUpCohort.AWKWARD);
        assertThat(zip.text(FOLDER + "session_info/log.csv")).startsWith("timestamp,log_type,message,stacktrace\r\n");
        assertThat(zip.json(FOLDER + "session_info/settings.json")
                        .get("technique")
                        .asString())
                .isEqualTo("arm-swing");
    }

    @Test
    void aCodeCannotLeaveItsFolder() throws IOException {
        MadeUpCohort data = new MadeUpCohort("'seed': 1");
        List.of("../..", "a/b", "ab", "NUL")
                .forEach(code -> data.enrol(code, "finished", 0).lap(0, "complete", true, 1));
        assertThat(Unzipped.of(Archive.UXF, data).files().keySet())
                .filteredOn(file -> file.endsWith("trial_results.csv"))
                .hasSize(4)
                .allMatch(file -> file.matches("s/(?!NUL/)\\w+/S001/trial_results.csv"));
    }

    @Test
    void aQuarterTurnToTheLeftIs270DegreesInUnity() {
        double half = Math.sqrt(0.5);
        assertThat(new Pose(1, 1.7, -2, 0, half, 0, half).inUnity())
                .containsExactly(1_000_000, 1_700_000, 2_000_000, 0, 270_000_000, 0);
    }

    /** The reference turns a point step by step, with no quaternions on Unity's side. */
    @Test
    void unitysAnglesPutAnyPointOfAnObjectWhereTheRigAndItsPoseDo() {
        Random random = new Random(3);
        for (int round = 0; round < 3000; round++) {
            // Every third pose looks straight up or down, where yaw and roll are one.
            double pitch = round % 3 == 0 ? (round % 2 == 0 ? 90 : -90) : random.nextDouble(360);
            double[] rigAngles = {round % 3 == 0 ? 0 : random.nextDouble(360), random.nextDouble(360), 0};
            double[] ownAngles = {pitch, random.nextDouble(360), random.nextDouble(360)};
            double[] rigAt = random.doubles(3, -9, 9).toArray();
            double[] ownAt = random.doubles(3, -2, 2).toArray();
            double[] point = random.doubles(3, -1, 1).toArray();
            double scale = random.nextDouble(0.2, 5);
            long[] unity =
                    pose(rigAt, rigAngles).place(pose(ownAt, ownAngles), scale).inUnity();

            double[] offset = turn(turn(point, ownAngles), rigAngles);
            double[] origin = turn(ownAt, rigAngles);
            double[] turned = turn(
                    new double[] {point[0], point[1], -point[2]},
                    new double[] {unity[3] / 1e6, unity[4] / 1e6, unity[5] / 1e6});
            for (int axis = 0; axis < 3; axis++) {
                double expected = rigAt[axis] + scale * origin[axis] + offset[axis];
                assertThat(unity[axis] / 1e6 + turned[axis])
                        .as("round %d", round)
                        .isCloseTo(axis == 2 ? -expected : expected, within(1e-5));
                assertThat(unity[3 + axis]).isBetween(0L, 359_999_999L);
            }
        }
    }

    /** About z, then x, then y. The same formulas hold in a left-handed space, where they turn the other way. */
    private static double[] turn(double[] point, double[] degrees) {
        double[] turned = point.clone();
        for (int axis : new int[] {2, 0, 1}) {
            double sine = Math.sin(Math.toRadians(degrees[axis]));
            double cosine = Math.cos(Math.toRadians(degrees[axis]));
            double first = turned[(axis + 1) % 3];
            double second = turned[(axis + 2) % 3];
            turned[(axis + 1) % 3] = cosine * first - sine * second;
            turned[(axis + 2) % 3] = sine * first + cosine * second;
        }
        return turned;
    }

    private static Pose pose(double[] at, double[] degrees) {
        double[] s = new double[3];
        double[] c = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            s[axis] = Math.sin(Math.toRadians(degrees[axis]) / 2);
            c[axis] = Math.cos(Math.toRadians(degrees[axis]) / 2);
        }
        return new Pose(
                at[0],
                at[1],
                at[2],
                c[1] * s[0] * c[2] + s[1] * c[0] * s[2],
                s[1] * c[0] * c[2] - c[1] * s[0] * s[2],
                c[1] * c[0] * s[2] - s[1] * s[0] * c[2],
                c[1] * c[0] * c[2] + s[1] * s[0] * s[2]);
    }
}
