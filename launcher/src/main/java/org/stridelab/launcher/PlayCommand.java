package org.stridelab.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.measures.Measurer;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.measures.TrialLayout;
import org.stridelab.analysis.measures.TrialMeasure;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.PhaseFormat;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.runtime.desktop.GuideRunner;
import org.stridelab.runtime.guide.FreePlay;
import org.stridelab.runtime.trial.CannotRunException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "play",
        description =
                "Tries a world and settings, or a study's trial, with no server. It stores nothing, and prints each run's measures as CSV.")
final class PlayCommand extends DisplayCommand {
    @Option(
            names = {"--world", "--course"},
            paramLabel = "NAME|FILE",
            description =
                    "A course (parkour, practice, obstacle), an open world (arena, room, pillars, maze), or a file with either. Default: parkour.")
    private Optional<String> world = Optional.empty();

    @Option(
            names = "--study",
            paramLabel = "FILE",
            description = "Runs one of this study's trials, with its world, phases and settings.")
    private Optional<Path> study = Optional.empty();

    @Option(names = "--condition", paramLabel = "NAME", description = "Of the study. Default: its first.")
    private Optional<String> condition = Optional.empty();

    @Option(
            names = "--trial",
            paramLabel = "N",
            description =
                    "Which of that condition's trials, from 1. Practice outside the conditions counts too. Default: the first measured one.")
    private Optional<Integer> trial = Optional.empty();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as arm-swing.maxSpeedMps=5.")
    private List<String> assignments = new ArrayList<>();

    private int runs;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Opening opening = checkDisplay();
        Catalogue catalogue = opening.installed().catalogue();
        if (study.isPresent() ? world.isPresent() : condition.isPresent() || trial.isPresent()) {
            throw new BadInputException(
                    "--study",
                    study.isPresent()
                            ? "has its own worlds, so it cannot go with --world"
                            : "is needed for --condition and --trial");
        }
        FreePlay chosen = study.map(this::readStudy).map(this::ofStudy).orElseGet(() -> inWorld(world(), catalogue));
        TrialSetup setup = chosen.setup().with(catalogue.override(chosen.setup().settings(), "--set", assignments));
        try {
            opening.rigs()
                    .require(
                            catalogue,
                            opening.installed()
                                    .requireRunnable(chosen.world(), setup)
                                    .settings());
        } catch (IllegalStateException | CannotRunException e) {
            throw new BadInputException(study.map(Path::toString).orElse("--set"), String.valueOf(e.getMessage()));
        }
        FreePlay play = new FreePlay(chosen.world(), setup);
        StudyMeasures.comparabilityNotes(catalogue, setup).forEach(terminal::note);
        TrialLayout layout = TrialLayout.of(catalogue, setup);
        useDisplay(
                opening,
                guide -> GuideRunner.run(
                        guide,
                        false,
                        terminal::say,
                        () -> play.run(guide, events -> print(layout, events, guide.inputSource()))));
        return 0;
    }

    /** The first task that can run there, with its descriptor's example. */
    private static FreePlay inWorld(World world, Catalogue catalogue) {
        Descriptor task = catalogue.tasks().stream()
                .filter(one -> one.kind() == Descriptor.Kind.TASK && (world instanceof Course || !one.needsRoad()))
                .findFirst()
                .orElseThrow();
        List<Phase> phases = task.equals(catalogue.firstTask()) ? List.of() : List.of(PhaseFormat.example(task));
        return new FreePlay(
                world,
                new TrialSetup(
                        catalogue.withoutOtherTasks(catalogue.allDefaults(), List.of(task.name())),
                        world.sha256(),
                        1,
                        phases,
                        List.of()));
    }

    private FreePlay ofStudy(Study read) {
        List<Condition> conditions = read.design().conditions();
        List<String> names = conditions.stream().map(Condition::name).toList();
        int at = condition.map(names::indexOf).orElse(0);
        if (at < 0) {
            throw new BadInputException("--condition", "must be one of " + Wording.quoted(names));
        }
        Condition wanted = conditions.get(at);
        List<Step.Trial> trials = read.trials()
                .filter(one ->
                        wanted.levels().entrySet().containsAll(one.levels().entrySet()))
                .toList();
        trial.ifPresent(number -> requireRange("--trial", number, 1, trials.size()));
        TrialSetup setup = trial.map(number -> trials.get(number - 1))
                .or(() -> trials.stream().filter(one -> !one.practice()).findFirst())
                .orElseThrow()
                .setup();
        return new FreePlay(Objects.requireNonNull(read.worlds().get(setup.courseSha256())), setup);
    }

    private World world() {
        String name = world.orElse(StudyFile.USUAL_WORLD);
        if (WorldFile.BUILT_IN.contains(name)) {
            return WorldFile.builtIn(name);
        }
        if (name.matches("[\\w -]*") && (name.isBlank() || !Files.exists(Path.of(name)))) {
            throw new BadInputException(
                    "--world",
                    Wording.quote(name) + " is no file, and the built-in worlds are "
                            + String.join(", ", WorldFile.BUILT_IN));
        }
        return WorldFile.read(name, UserFiles.text(Path.of(name), WorldFile.MAX_BYTES));
    }

    private void print(TrialLayout layout, List<TrialEvent> events, String inputSource) {
        try {
            CsvRows csv = new CsvRows(terminal.results(), false);
            if (++runs == 1) {
                csv.row(Stream.concat(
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
