package org.stridelab.server.ingest;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.answers.SicknessStops;
import org.stridelab.server.browser.BrowserProgram;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.sessions.StaircaseAnswers;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.visits.StudyLinks;
import org.stridelab.server.web.Refusal;

/**
 * What a visitor's records must pass beyond a station's, since anybody can write a program that sends them. They come in
 * the plan's order, and only as many as the plan can make. An attempt's chunks have their {@link Allowance}.
 */
@Component
record VisitorChecks(
        Attempts attempts,
        FormStore forms,
        SicknessStops sickness,
        StudyLinks links,
        Studies studies,
        BrowserProgram program,
        StaircaseAnswers staircases,
        Sql sql) {
    private static final int MOST_FACTS = 30;
    private static final int LONGEST_FACT = 300;

    /** These become columns, and words in the Methods. */
    private static final Set<String> SHOWN_FACTS = Set.of(Facts.RUNTIME, Facts.HEADSET, Facts.REFRESH_RATE_HZ);

    private static final Pattern PLAIN_WORDS = Pattern.compile("\\w[\\w .-]{0,39}");

    /** Before a record is stored. One that is stored already passes again. */
    void requireInTurn(LockedSession session, SessionRecord record) {
        if (record instanceof TrialOpening opening) {
            requireReached(session, opening.step());
        } else if (record instanceof Response response) {
            requireReached(session, response.step());
        } else if (record instanceof StepEvent event) {
            switch (event.kind()) {
                case STARTED, REPEATED -> requireReached(session, event.step());
                case FINISHED -> requireFinished(session, event.step());
                case TIME_UP -> requireTimeUp(session, event.step());
                case NOT_NEEDED -> requireNotNeeded(session, event.step());
                case DEFERRED -> throw Refusal.conflict("A visitor cannot leave a form for later.");
            }
        }
    }

    /** After a new record is stored, which a refusal undoes.  */
    void requireAllowed(LockedSession session, SessionRecord record) {
        if (record instanceof TrialOpening opening) {
            requireAccepted(session, opening.inputSource());
            requirePlain(opening.equipment());
            requireLevel(session, opening);
            Allowance.require(
                    attempts.at(session.id(), opening.step()).size(), Allowance.ATTEMPTS, "attempts at a trial");
        } else if (record instanceof Response response) {
            if (!isUnwellAtADesk(session, response)) {
                requireAccepted(session, response.inputSource());
            }
            int items = session.step(response.step())
                    .asQuestions()
                    .orElseThrow()
                    .questionnaire()
                    .items()
                    .size();
            Allowance.require(
                    count("response where session_id = ? and step = ?", session.id(), response.step()),
                    100 + 20 * items,
                    "answers to this form");
        } else if (record instanceof StepEvent) {
            Allowance.require(
                    count("step_event where session_id = ?", session.id()),
                    100 + 10 * session.plan().steps().size(),
                    "step events for this session");
        } else if (record instanceof SicknessRating rating) {
            requirePossible(session, rating);
        }
    }

    private static void requireReached(LockedSession session, int step) {
        if (step > session.nextStep()) {
            throw Refusal.conflict(
                    "The session is at step " + session.nextStep() + ", and has not come to step " + step + ".");
        }
    }

    private void requireFinished(LockedSession session, int step) {
        requireReached(session, step);
        session.step(step).asQuestions().ifPresent(questions -> {
            Set<String> gaps = questions
                    .questionnaire()
                    .gaps(forms.answers(session.id(), step))
                    .keySet();
            if (!gaps.isEmpty()) {
                throw Refusal.conflict("Step " + step + " lacks the answers to " + String.join(", ", gaps) + ".");
            }
        });
    }

    /** The event names the last of the laps that are left out. */
    private void requireTimeUp(LockedSession session, int last) {
        Step.Timed timed = session.step(last).asTrial().map(Step.Trial::timed).orElse(null);
        if (timed == null || last < session.nextStep()) {
            return;
        }
        int first = last - timed.lap() + 1;
        requireReached(session, first);
        if (Ticks.seconds(attempts.sizeAt(session.id(), first, last).frames()) < timed.forS()) {
            throw Refusal.conflict("The time for the laps up to step " + last + " is not used up.");
        }
    }

    /** The event names the last of the trials that are left out. */
    private void requireNotNeeded(LockedSession session, int last) {
        Map<Integer, Boolean> answers = staircases.of(session.plan());
        for (int step = session.nextStep(); step <= last; step++) {
            if (!Staircase.isOverAt(step, session.plan().steps(), answers)) {
                throw Refusal.conflict("Step " + step + " is not a trial whose staircase is over.");
            }
        }
    }

    private void requireLevel(LockedSession session, TrialOpening opening) {
        if (session.step(opening.step())
                .asTrial()
                .flatMap(Step.Trial::staircase)
                .isEmpty()) {
            return;
        }
        Staircase.Track track = Staircase.before(opening.step(), session.plan().steps(), staircases.of(session.plan()))
                .orElseThrow();
        if (track.isOver() || track.level() != track.rule().levelOf(opening.setup())) {
            throw Refusal.conflict("By the stored answers, the staircase of step " + opening.step()
                    + (track.isOver() ? " is over." : " is at another level. Load the page again."));
        }
    }

    private void requireAccepted(LockedSession session, String inputSource) {
        if (!links.inputs(session.plan().study(), session.plan().cohort()).contains(inputSource)) {
            throw Refusal.conflict("This study does not accept the input source " + inputSource + ".");
        }
    }

    /** Somebody whom sickness has stopped may take the headset off for the last questions. */
    private boolean isUnwellAtADesk(LockedSession session, Response response) {
        return response.inputSource().equals("desktop") && sickness.hasStopped(session.id());
    }

    /** A plug-in's hash would settle which build everybody else has to run. */
    private void requirePlain(Map<String, String> facts) {
        Allowance.require(facts.size(), MOST_FACTS, "facts about their equipment");
        facts.forEach((name, value) -> {
            Allowance.require(name.length() + value.length(), LONGEST_FACT, "characters for a fact");
            if (SHOWN_FACTS.contains(name) && !PLAIN_WORDS.matcher(value).matches()) {
                throw Refusal.conflict("The " + name + " must be a few plain words.");
            }
        });
        Map<String, String> builds = Facts.builds(facts);
        if (!builds.isEmpty() && !Facts.builds(program.plugins()).entrySet().containsAll(builds.entrySet())) {
            throw Refusal.conflict(
                    "The trial names a plug-in build that this server does not give to browsers. Load the page again.");
        }
    }

    private void requirePossible(LockedSession session, SicknessRating rating) {
        Step.Trial trial = session.step(rating.step()).asTrial().orElseThrow();
        if (stopAt(session.plan(), trial, rating.scale())
                .noneMatch(stopAt -> rating.stops() == (rating.value() >= stopAt))) {
            throw Refusal.conflict("Step " + rating.step() + " cannot have this sickness rating.");
        }
        double most = Step.trialsIn(session.plan().steps())
                // A task can ask by targets, so only a person's pace limits its ratings.
                .mapToDouble(any ->
                        Allowance.of(any.setup()).ratings(any.setup().settings().number(SicknessRating.EVERY_S))
                                + Allowance.of(any.setup())
                                        .ratings(
                                                ratingTasks(session.plan(), any)
                                                                .findAny()
                                                                .isPresent()
                                                        ? 1
                                                        : 0))
                .sum();
        Allowance.require(
                count("sickness_rating where session_id = ?", session.id()), most, "sickness ratings for this session");
    }

    /** The ratings that stop this trial on a scale; none if it does not ask on that scale. */
    private DoubleStream stopAt(SessionPlan plan, Step.Trial trial, SicknessRating.@Nullable Scale scale) {
        Settings settings = trial.setup().settings();
        if (scale == null) {
            return trial.ratesSickness()
                    ? DoubleStream.of(settings.number(SicknessRating.STOP_AT))
                    : DoubleStream.empty();
        }
        Catalogue catalogue = catalogueOf(plan);
        return ratingTasks(plan, trial)
                .filter(phase -> phase.task().equals(scale.task()))
                .mapToDouble(phase -> {
                    Descriptor task = catalogue.descriptor(phase.task()).orElseThrow();
                    return catalogue
                            .defaultsOf(task)
                            .with(settings)
                            .with(phase.settings())
                            .number(task.sicknessStop());
                });
    }

    private Stream<Phase> ratingTasks(SessionPlan plan, Step.Trial trial) {
        Catalogue catalogue = catalogueOf(plan);
        return trial.setup()
                .allPhases(catalogue)
                .filter(phase -> catalogue
                        .descriptor(phase.task())
                        .filter(task -> !task.sicknessStop().isEmpty())
                        .isPresent());
    }

    private Catalogue catalogueOf(SessionPlan plan) {
        return studies.version(plan.study(), plan.protocolVersion()).catalogue();
    }

    private long count(String rows, Object... parameters) {
        return sql.find(Long.class, "select count(*) from " + rows, parameters).orElseThrow();
    }
}
