package org.stridelab.launcher;

import org.stridelab.runtime.desktop.GuideRunner;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.analysis.measures.Measurer;

import org.stridelab.analysis.measures.TrialMeasure;

import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.measures.TrialLayout;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.session.TrialSetup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.protocols.settings.Measure;
import org.stridelab.analysis.measures.Measures;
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
        TrialSetup setup = TrialSetup.of(play.settings(), "", 0);
        Catalogue catalogue = opening.catalogue();
        StudyMeasures.comparabilityNotes(catalogue, setup).forEach(note -> terminal.say("Note: " + note));
        TrialLayout layout = TrialLayout.of(catalogue, setup);
        opening.use(guide -> GuideRunner.run(guide, false, terminal::say, () -> play.run(guide, events -> print(layout, events, guide.inputSource()))));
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

    private void print(TrialLayout layout, List<TrialEvent> events, String inputSource) {
        try {
            CsvRows csv = new CsvRows(terminal.results(), false);
            if (++runs == 1) {
                csv.header(Stream.concat(
                                Stream.of("run", "status", "input_source"),
                                layout.columns().stream().map(TrialMeasure::column))
                        .toList());
            }
            String status = events.stream()
                    .filter(event -> event.type().equals(EventTypes.TRIAL_END))
                    .findFirst()
                    .orElseThrow()
                    .cause();
            csv.integer(runs).text(status).text(inputSource);
            Measurer measurer = new Measurer(layout);
            events.forEach(measurer);
            TrialSummary summary = measurer.summary();
            layout.columns().forEach(column -> csv.number(summary.get(column).orElse(Double.NaN)));
            csv.endRow();
            csv.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
