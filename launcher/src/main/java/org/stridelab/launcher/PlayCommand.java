package org.stridelab.launcher;

import org.stridelab.runtime.desktop.GuideRunner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.measures.Measure;
import org.stridelab.analysis.measures.Measures;
import org.stridelab.analysis.measures.TrialMeasures;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.tables.UserText;
import org.stridelab.runtime.guide.FreePlay;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "play",
        description =
                "Tries a course and settings with no server. It stores nothing, and prints each run's measures as CSV.")
final class PlayCommand implements Callable<Integer> {
    static final String TELEPORT_COINS = "A teleport takes coins only where it lands, so its coin counts are not comparable with other techniques'.";
    private final Terminal terminal;

    @Option(
            names = "--course",
            paramLabel = "NAME|FILE",
            description = "parkour, practice, obstacle, or a course file. Default: parkour.")
    private String course = "parkour";

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as arm-swing.maxSpeedMps=5.")
    private List<String> assignments = new ArrayList<>();

    @Mixin
    private DisplayOptions display = new DisplayOptions();

    private int runs;

    PlayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        DisplayOptions.Opening opening = display.check(terminal);
        FreePlay play = new FreePlay(course(), opening.resolve(assignments));
        if (!Measures.areCoinsComparable(play.settings())) {
            terminal.say("Note: " + TELEPORT_COINS);
        }
        opening.use(guide -> GuideRunner.run(guide, false, terminal::say, () -> play.run(guide, events -> print(events, guide.inputSource()))));
        return 0;
    }

    private Course course() {
        if (CourseFile.BUILT_IN.contains(course)) {
            return CourseFile.builtIn(course);
        }
        if (course.matches("[\\w -]*") && (course.isBlank() || !Files.exists(Path.of(course)))) {
            throw new BadInputException(
                    "--course",
                    Wording.quote(course) + " is no file, and the built-in courses are "
                            + String.join(", ", CourseFile.BUILT_IN));
        }
        return CourseFile.read(course, UserText.read(Path.of(course), CourseFile.MAX_BYTES));
    }

    private void print(List<TrialEvent> events, String inputSource) {
        try {
            CsvRows csv = new CsvRows(terminal.results(), false);
            if (++runs == 1) {
                csv.header(Stream.concat(
                                Stream.of("run", "status", "input_source"),
                                Stream.of(Measure.values()).map(Measure::column))
                        .toList());
            }
            String status = events.stream()
                    .filter(event -> event.type().equals(EventTypes.TRIAL_END))
                    .findFirst()
                    .orElseThrow()
                    .cause();
            csv.integer(runs).text(status).text(inputSource);
            Measures measures = TrialMeasures.of(events).trial();
            for (Measure measure : Measure.values()) {
                csv.number(measures.get(measure).orElse(Double.NaN));
            }
            csv.endRow();
            csv.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
