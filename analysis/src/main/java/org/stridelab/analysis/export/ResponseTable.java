package org.stridelab.analysis.export;

import java.util.List;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Study;

/** The table of answers. An item without one has its row too, so that what is missing can be counted. */
record ResponseTable(AttemptColumns prefix, AnswerSetUps setUps, boolean shuffled) {
    private static final String RATING_ITEM =
            Instruments.find(Instruments.FMS).orElseThrow().items().get(0).id();

    static DataTable sheet(CohortData data) {
        return TableColumns.ofAttempts("responses", data)
                .own(
                        "response",
                        "timing step instrument item answer value answered_at corrections time_s exposure_s stopped_trial"
                                + (isShuffled(data) ? " item_position part" : " part"))
                .sheet(out -> write(data, out));
    }

    private static boolean isShuffled(CohortData data) {
        return data.protocols().stream().anyMatch(Study::shufflesItems);
    }

    private static void write(CohortData data, RowWriter out) {
        ResponseTable table = new ResponseTable(
                new AttemptColumns(data, out), new AnswerSetUps(data, new LapSetUps(data)), isShuffled(data));
        for (AnswerTimeline timeline :
                AnswerTimeline.of(data, rating -> rating.rating().step())) {
            for (AnswerTimeline.Entry entry : timeline.entries()) {
                if (entry.form() != null) {
                    table.write(entry.form());
                }
                entry.ratings().forEach(table::write);
            }
        }
    }

    private void write(CohortData.Form form) {
        List<Item> items = form.questions().questionnaire().items();
        for (int index = 0; index < items.size(); index++) {
            Item item = items.get(index);
            CohortData.Answer answer = form.answers().get(item.id());
            RowWriter out = prefix.beginRow(Asked.ofItem(form, index)).text(item.id());
            if (answer == null) {
                out.missing(4);
            } else {
                out.text(answer.text())
                        .text(item.givesNumber() ? answer.text() : "")
                        .time(answer.at())
                        .integer(answer.corrections());
            }
            out.missing(3);
            if (shuffled) {
                out.place(form.questions().itemOrder().indexOf(item.id()) + 1);
            }
            out.text(setUps.partOf(form, item).label()).endRow();
        }
    }

    private void write(CohortData.Rating given) {
        SicknessRating rating = given.rating();
        prefix.beginRow(given.attempt(), given.counted())
                .text(Timing.DURING.label())
                .integer(rating.step() + 1L)
                .text(Instruments.FMS)
                .text(RATING_ITEM)
                .integer(rating.value())
                .integer(rating.value())
                .time(given.attempt().opening().byServersClock(rating.at()))
                .integer(0)
                .number(rating.timeS())
                .number(rating.exposureS())
                .flag(rating.stops())
                .missing(shuffled ? 1 : 0)
                .text(setUps.partOf(given).label())
                .endRow();
    }
}
