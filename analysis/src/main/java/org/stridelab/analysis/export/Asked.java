package org.stridelab.analysis.export;

import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;

/**
 * Who was asked which questionnaire, and when: what a row of answers or of scores begins with.
 *
 * @param inputSource several are joined by +
 * @param step its place in its session, from 1; 0 for the scores over a condition's sickness ratings
 */
public record Asked(
        CohortData.Session session,
        Occasion occasion,
        String status,
        boolean counted,
        String inputSource,
        String timing,
        int step,
        String instrument) {
    static Asked of(CohortData.Form form, Occasion occasion, String inputSource) {
        String timing = form.questions().timing().label();
        return new Asked(
                form.session(),
                occasion,
                form.status(),
                form.counted(),
                inputSource,
                timing,
                form.step() + 1,
                form.instrument());
    }

    /** An item of a ranking is about the condition that it ranks. */
    public static Asked ofItem(CohortData.Form form, int index) {
        Step.Questions questions = form.questions();
        CohortData.Answer answer =
                form.answers().get(questions.questionnaire().items().get(index).id());
        Occasion occasion = questions.ranked().isEmpty()
                ? questions.occasion()
                : questions.ranked().get(index);
        return of(form, occasion, answer == null ? "" : answer.inputSource());
    }
}
