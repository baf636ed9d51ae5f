package org.stridelab.protocols.study;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** A guess at how long a session takes, for planning. A pilot says more. */
public final class SessionLength {
    private static final double ARRIVING_S = 300;
    private static final double CONSENT_S = 180;
    private static final double AROUND_A_TRIAL_S = 30;
    private static final double DOCKING_S = 8;
    private static final double WORDS_PER_SECOND = 3;
    private static final double ITEM_S = 6;
    private static final double TEXT_ITEM_S = 60;
    private static final double RATING_S = 10;

    /** Novices travel well below a technique's top speed. */
    private static final double SHARE_OF_TOP_SPEED = 0.6;

    private static final double USUAL_SPEED_MPS = 4;

    private SessionLength() {}

    /** Of a session, from 1, in the first order of the group that takes longest. */
    public static Duration of(Study study, int session) {
        Map<String, Course> courses = study.courses();
        double stepsS = IntStream.range(0, study.design().groups().size())
                .mapToDouble(group -> study.stepsFor("", new Assignment(group, 0), session).stream()
                        .mapToDouble(step -> seconds(step, courses))
                        .sum())
                .max()
                .orElseThrow();
        return Duration.ofSeconds(
                Math.round(ARRIVING_S + (session == 1 && study.consent().isPresent() ? CONSENT_S : 0) + stepsS));
    }

    private static double seconds(Step step, Map<String, Course> courses) {
        return step.visit(instructions -> readingS(instructions.text()), Step.Break::durationS, asked -> readingS(asked.questionnaire().instructions()) + asked.questionnaire().items().stream().mapToDouble(item -> item.type() == Item.Type.TEXT ? TEXT_ITEM_S : ITEM_S).sum(), trial -> trialS(trial, courses)); }

private static double trialS(Step.Trial trial, Map<String, Course> courses) {
            double lapS = lapS(
                    trial.setup().settings(),
                    Objects.requireNonNull(courses.get(trial.setup().courseSha256())));
            Step.Timed timed = trial.timed();
            double everyS = trial.setup().settings().number(SicknessRating.EVERY_S);
            return timed != null && (timed.lap() - 1) * lapS >= timed.forS()
                    ? 0
                    : AROUND_A_TRIAL_S + lapS + (everyS == 0 ? 0 : RATING_S * lapS / everyS);
        }
        

    private static double lapS(Settings settings, Course course) {
        double lapM = course.banners().get(course.stages()).alongM()
                - course.banners().get(0).alongM();
        String technique = settings.choice(Catalogue.TECHNIQUE);
        double speedMps = Stream.of(".maxSpeedMps", ".speedMps")
                .map(key -> settings.values().get(technique + key))
                .mapToDouble(top -> top instanceof Double mps ? SHARE_OF_TOP_SPEED * mps : 0)
                .filter(mps -> mps > 0)
                .findFirst()
                .orElse(USUAL_SPEED_MPS);
        return Math.min(
                settings.number("trial.timeLimitS"),
                lapM / speedMps
                        + DOCKING_S
                                * settings.integer("docking.count")
                                * course.dockingZones().size());
    }

    private static double readingS(String text) {
        return Pattern.compile("\\s+").splitAsStream(text).count() / WORDS_PER_SECOND;
    }
}
