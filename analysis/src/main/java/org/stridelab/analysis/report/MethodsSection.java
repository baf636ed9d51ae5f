package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.methods.MethodsText;
import org.stridelab.analysis.publishing.Demographics;
import org.stridelab.analysis.publishing.PublicCohort;
import org.stridelab.protocols.session.Cohort;

/** The section with a paper's Methods, and what its author must know before using them. */
record MethodsSection(Sample sample, ParticipantNames mentions) {
    List<Block> blocks() {
        MethodsText text = new MethodsText(sample);
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Remark((!text.hasData()
                        ? "There are no data yet, so this is what protocol version " + sample.version() + " plans."
                        : "Made from the participants' stored plans and trials.")
                + " Add your recruitment, payment, ethics approval and what you told them."));
        warnOfConsent(blocks);
        text.paragraphs().forEach((heading, words) -> blocks.add(Block.Sentence.of(heading, sample.marks(), words)));
        if (!text.demographics().isEmpty()) {
            String caption = "Demographics, without answers that so few gave that they would single somebody out";
            List<Block.Row> rows =
                    text.demographics().stream().map(MethodsSection::row).toList();
            blocks.add(new Block.Table(caption, List.of("Item", "Answer", "n"), 2, rows));
        }
        Block settings = new Block.Table(
                "The settings that had an effect in each condition's first measured " + sample.noun(),
                List.of("Setting", "Value", "Meaning"),
                3,
                text.settings().stream()
                        .map(row -> Block.Row.of(row.key(), row.value(), row.description()))
                        .toList());
        blocks.add(new Block.Fold("All settings, for a supplement", List.of(settings)));
        return blocks;
    }

    /** A resent journal brings no consent, and a study can begin to ask for it late. A simulation is not asked. */
    private void warnOfConsent(List<Block> blocks) {
        if (sample.study().consent().isEmpty() || sample.data().cohort() == Cohort.SIMULATED) {
            return;
        }
        List<String> missing = stayingWith(history -> !history.consented());
        if (!missing.isEmpty()) {
            blocks.add(new Block.Warning("No consent is on record for " + mentions.inWords(missing)
                    + ", whose data is stored. Record it on their pages, or exclude them."));
        }
        List<String> late = stayingWith(PublicCohort.History::ranBeforeConsent);
        if (!late.isEmpty()) {
            blocks.add(new Block.Warning("The consent on record for " + mentions.inWords(late)
                    + " is dated after their first trial. If they had given it before, correct the procedure below."));
        }
        List<String> earlier = stayingWith(PublicCohort.History::agreedToAnotherText);
        if (!earlier.isEmpty()) {
            blocks.add(new Block.Warning("The consent of " + mentions.inWords(earlier)
                    + " is to an earlier text. Use their data only as that text allows."));
        }
    }

    private List<String> stayingWith(Predicate<PublicCohort.History> wanted) {
        return sample.people().stream()
                .filter(person -> person.hasStarted() && !person.hasLeft())
                .map(Person::code)
                .filter(label -> wanted.test(sample.data().history(label)))
                .toList();
    }

    private static Block.Row row(Demographics.Tally tally) {
        String answer = tally.mean().isEmpty()
                ? tally.answer()
                : String.format(
                        Locale.ROOT,
                        "M = %.1f, SD = %.1f",
                        tally.mean().orElseThrow(),
                        tally.sd().orElseThrow());
        return Block.Row.of(tally.item(), answer, tally.n());
    }
}
