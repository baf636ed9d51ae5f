package org.stridelab.protocols.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.orders.OrderTable;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;

/**
 * A valid study, as one version of its file states it.
 *
 * @param text the file as its author wrote it
 * @param catalogue the built-in settings and techniques, and the tasks and plug-ins that the study uses
 * @param settings every setting, as it stands before a factor varies it
 */
public record Study(
        String id,
        String title,
        String description,
        long seed,
        String text,
        Catalogue catalogue,
        Settings settings,
        Design design,
        OrderTable orders,
        Procedure procedure) {
    /** A counterbalancer with nothing taken yet. Each cohort draws its own ties. */
    public Counterbalancer counterbalancer(Cohort cohort) {
        return new Counterbalancer(design.groups().size(), orders, Seeds.derive(seed(), "ties", cohort.label()));
    }

    /** How many participants use every order once in every group; empty for random orders. */
    public OptionalInt fullSet() {
        return orders.size().stream().map(rows -> rows * design.groups().size()).findFirst();
    }

    /** The conditions that an assignment runs, in order. */
    public List<Condition> conditionsFor(Assignment assignment) {
        return orders.row(assignment.row()).stream()
                .map(within -> design.condition(assignment.group(), within))
                .toList();
    }

    /** The steps of all of a participant's sessions, with every setting resolved. */
    public List<Step> stepsFor(String participant, Assignment assignment) {
        return new SessionSteps(this, participant, assignment).of(1, sessions().count());
    }

    /** Those of one session, counted from 1. */
    public List<Step> stepsFor(String participant, Assignment assignment, int session) {
        return new SessionSteps(this, participant, assignment).of(session, session);
    }

    /** Every trial that a participant can get: those of each group, in its first order. */
    public Stream<Step.Trial> trials() {
        return IntStream.range(0, design.groups().size())
                .boxed()
                .flatMap(group -> Step.trialsIn(stepsFor("", new Assignment(group, 0))));
    }

    /** The steps with questions, which are the same in every group, in the first order. */
    public Stream<Step.Questions> questions() {
        return Step.questionsIn(stepsFor("", new Assignment(0, 0)));
    }

    public SessionSplit sessions() {
        return procedure.sessions();
    }

    public Optional<Consent> consent() {
        return procedure.consent();
    }

    public Language language() {
        return procedure.language();
    }

    /** The study's own questionnaire of this id, or else the built-in one. */
    public Optional<Questionnaire> questionnaire(String id) {
        return Optional.ofNullable(procedure.ownQuestionnaires().get(id)).or(() -> Instruments.find(id));
    }

    /** Those that the file defines or rewords, whether or not a step asks them. */
    public List<Questionnaire> ownQuestionnaires() {
        return List.copyOf(procedure.ownQuestionnaires().values());
    }

    /** Whether the file calls an item private; empty where it leaves that to the guess. See {@link PrivateItems}. */
    public Optional<Boolean> statedPrivacy(String questionnaire, String item) {
        return Optional.ofNullable(procedure.statedPrivacy().get(questionnaire + "." + item));
    }

    /** The right answer to an attention item. It is no part of a session's plan, which a visitor's browser gets. */
    public Optional<String> expectedAnswer(String questionnaire, String item) {
        return Optional.ofNullable(procedure.expectedAnswers().get(questionnaire + "." + item));
    }

    public boolean hasAttentionItems() {
        return !procedure.expectedAnswers().isEmpty();
    }

    /** What may be published: without the file, its description and its seed, and without the texts that participants read. */
    public Study designOnly() {
        return new Study(id, title, "", 0, "", catalogue, settings, design, orders, procedure.withoutTexts());
    }

    /** The worlds of its trials by their hashes, those of measured trials first. */
    public Map<String, World> worlds() {
        Map<String, World> worlds = new LinkedHashMap<>();
        procedure
                .trials()
                .sorted(Comparator.comparing(Procedure.Trials::practice))
                .forEach(trials -> worlds.put(trials.world().sha256(), trials.world()));
        return worlds;
    }

    /** Whether any trial is more, or other, than one run of the catalogue's first task. */
    public boolean hasPhases() {
        return procedure
                .trials()
                .anyMatch(trials ->
                        !trials.phases().isEmpty() || !trials.sideTasks().isEmpty());
    }

    /** The tasks and side tasks that its trials run. */
    public List<Descriptor> tasks() {
        List<String> used = procedure.tasks(catalogue);
        return catalogue.tasks().stream()
                .filter(task -> used.contains(task.name()))
                .toList();
    }

    /** The files of its worlds, by their hashes. */
    public Map<String, String> worldFiles() {
        Map<String, String> files = new TreeMap<>();
        worlds().forEach((hash, used) -> files.put(hash, used.json()));
        return files;
    }

    /** Whether assignments given out under the other version mean the same conditions, in the same sessions, under this one. */
    public boolean hasSameAssignmentsAs(Study other) {
        int compared = orders.size().orElse(20);
        return shape().equals(other.shape())
                && sessions().count() == other.sessions().count()
                && sessions().repeats() == other.sessions().repeats()
                && orders.size().equals(other.orders.size())
                && IntStream.range(0, compared).allMatch(row -> orders.row(row).equals(other.orders.row(row)));
    }

    private List<?> shape() {
        return design.factors().stream()
                .map(factor -> List.of(
                        factor.name(),
                        factor.within(),
                        factor.blocked(),
                        factor.levels().stream().map(Factor.Level::name).toList()))
                .toList();
    }
}
