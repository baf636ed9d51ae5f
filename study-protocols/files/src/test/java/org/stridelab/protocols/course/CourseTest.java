package org.stridelab.protocols.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.Problem;

class CourseTest {
    private static final Course PARKOUR = CourseFile.builtIn("parkour");

    @Test
    void theParkourIsTheMeasuredLoop() {
        assertThat(PARKOUR.road().lengthM()).isCloseTo(583, within(0.5));
        assertThat(PARKOUR.road().isLoop()).isTrue();
        assertThat(PARKOUR.road().pointAt(400).y()).isEqualTo(12);
        assertThat(PARKOUR.road().pointAt(30 + 7.5 * Math.PI).x())
                .as("the first bend goes right")
                .isCloseTo(15, within(1e-9));
        assertThat(PARKOUR.coins())
                .hasSize(68)
                .isEqualTo(new String(Bundled.bytes(CourseTest.class, "/landmarks.csv"), StandardCharsets.UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("coin,"))
                        .map(line -> Stream.of(line.split(","))
                                .skip(1)
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .map(row -> new Course.Coin((int) row[0], row[1], row[2], row[3]))
                        .toList());
        assertThat(PARKOUR.banners()).extracting(Course.Banner::alongM).containsExactly(1.5, 217.7, 400.1, 564.2);
        assertThat(PARKOUR.dockingZones())
                .extracting(Course.DockingZone::alongM)
                .containsExactly(195.7, 394.1, 556.7);
    }

    @Property(seed = "1", tries = 2000)
    void aPointIsLocatedWhereItWasPut(
            @ForAll @DoubleRange(min = -600, max = 1200) double alongM,
            @ForAll @DoubleRange(min = -8, max = 8) double rightM,
            @ForAll @DoubleRange(min = -4, max = 4) double hintErrorM) {
        RoadPoint point = PARKOUR.road().pointAt(alongM).toRight(rightM);
        RoadPlace place = PARKOUR.road().locate(point.x(), point.z(), alongM + hintErrorM, 5);
        assertThat(place.alongM()).isCloseTo(alongM, within(1e-6));
        assertThat(place.rightM()).isCloseTo(rightM, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"parkour", "practice", "obstacle"})
    void aCourseReadsBackFromItsOwnJsonWithTheSameHash(String name) {
        Course course = CourseFile.builtIn(name);
        assertThat(CourseFile.read("again", course.json().getBytes(StandardCharsets.UTF_8))
                        .sha256())
                .isEqualTo(course.sha256());
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "4, false"})
    void aRoadMayCrossItselfOnlyWithRoomToPass(int riseM, boolean blocked) {
        byte[] file = """
                {"format": 1, "name": "c", "banners": [{"alongM": 5}, {"alongM": 150}], "road": [
                 {"type": "straight", "lengthM": 50}, {"type": "bend", "turn": "left", "radiusM": 20, "angleDeg": 180, "riseM": %d},
                 {"type": "bend", "turn": "left", "radiusM": 20}, {"type": "straight", "lengthM": 50}]}""".formatted(riseM).getBytes(StandardCharsets.UTF_8);
        if (blocked) {
            assertThatThrownBy(() -> CourseFile.read("c", file)).hasMessageContaining("road: runs into itself");
        } else {
            assertThat(CourseFile.read("c", file).stages()).isOne();
        }
    }

    @Test
    void whatCannotBeReachedIsAProblem() {
        byte[] file = """
                {"format": 1, "name": "c", "startAlongM": 6,
                 "road": [{"type": "straight", "lengthM": 20}, {"type": "gap", "lengthM": 5}, {"type": "straight", "lengthM": 20}],
                 "banners": [{"alongM": 5}, {"alongM": 22}, {"alongM": 40}],
                 "dockingZones": [{"alongM": 39}],
                 "coins": [{"alongM": 42}, {"alongM": 10, "rightM": 9}]}""".getBytes(StandardCharsets.UTF_8);
        assertThat(catchThrowableOfType(BadInputException.class, () -> CourseFile.read("c", file))
                        .problems())
                .extracting(Problem::place)
                .containsExactly(
                        "startAlongM",
                        "banners[1].alongM",
                        "dockingZones[0].alongM",
                        "coins[0].alongM",
                        "coins[1].rightM");
    }
}
