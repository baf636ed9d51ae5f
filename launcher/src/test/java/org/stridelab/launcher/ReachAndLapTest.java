package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.DraftWindow;
import org.stridelab.server.SharedServer;

/** A trial that chains a reach with a lap, from the forms to the results. */
@ExtendWith(SharedServer.class)
class ReachAndLapTest {
    @Test
    void itIsBuiltByFormsSimulatedAndVerifiedAndHasItsOwnColumnsAndResults(Api api, @TempDir Path folder) {
        Console console = new Console(api);
        DraftWindow window = new DraftWindow(
                console, console.submit("/new-study/drafts", "title", "Reach, then lap", "procedure", "bare"));
        window.type("world", "practice")
                .press("go:settings")
                .type("settings.technique", "continuous")
                .type("settings.docking.count", "0")
                .type("settings.trial.stallPauseS", "30");
        window.press("go:factors").type("add:factors", "reach.dwellS").press("add:factors");
        List<String> dwells = names(window, "reach.dwellS");
        window.type(dwells.get(0), "0,5").type(dwells.get(1), "2").press("go:procedure");
        String addPhase = names(window, ".phases").get(0);
        window.type(addPhase, "lap").press(addPhase).type(addPhase, "reach").press(addPhase);
        List<String> lengths = names(window, ".lengthM");
        window.press("up:" + lengths.get(0).replaceFirst("\\.targets.*", ""))
                .type(lengths.get(0), "900")
                .press("next");
        assertThat(window.text())
                .as("a target that nobody could get to")
                .contains("must be mended", "The task reach cannot be run");
        String study = window.type(lengths.get(0), "3")
                .press("go:review")
                .press("publish")
                .path()
                .replace("/studies/", "");

        Run.of("simulate", "--server", api.address(), "--study", study, "--participants", 2, "--data", folder)
                .succeeded();
        assertThat(Run.of("verify", "--server", api.address(), "--study", study)
                        .succeeded()
                        .out())
                .contains("is verified");

        assertThat(api.rows(study, "trials", "simulated")).hasSize(4).allSatisfy(trial -> {
            assertThat(trial).containsEntry("status", "complete");
            assertThat(Double.valueOf(trial.get("reach_error_m"))).isBetween(0.0, 0.6);
            assertThat(Double.valueOf(trial.get("reach_time_s")))
                    .isGreaterThan(3 * (trial.get("condition").equals("high") ? 2 : 0.5));
            assertThat(Double.valueOf(trial.get("lap_distance_m"))).isGreaterThan(120);
        });
        assertThat(api.rows(study, "phases", "simulated"))
                .extracting(phase -> phase.get("task"))
                .startsWith("reach", "lap")
                .hasSize(8);
        assertThat(api.rows(study, "targets", "simulated")).hasSize(12);
        assertThat(console.get("/studies/" + study + "/results?cohort=simulated")
                        .body())
                .contains("reach_error_m", "lap_time_s");
    }

    /** Of the page's controls that end so. An entry's name holds an identity that only the page knows. */
    private static List<String> names(DraftWindow window, String ending) {
        return Pattern.compile(" name=\"([^\"]*" + Pattern.quote(ending) + ")\"")
                .matcher(window.html())
                .results()
                .map(name -> name.group(1))
                .toList();
    }
}
