package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Lap;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.analysis.publishing.Demographics;
import org.stridelab.analysis.publishing.PublicCohort;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.TrialOpening;

/** A paper's methods: who took part and on what, from the data, around what the protocol says. */
final class Methods {
    private final Sample sample;
    private final List<Person> staying;
    private final Mentions mentions;
    private final List<Demographics.Tally> demographics;

    Methods(Sample sample, Mentions mentions) {
        this.sample = sample;
        this.mentions = mentions;
        staying = sample.people().stream().filter(person -> !person.hasLeft()).toList();
        demographics =
                sample.data().demographics(staying.stream().map(Person::code).toList());
    }

    List<Block> blocks() {
        ProtocolWords protocol = new ProtocolWords(sample.study());
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Remark("Made from protocol version " + sample.version()
                + " and the stored data. Add your recruitment, payment and ethics approval."));
        if (sample.people().stream()
                .anyMatch(person -> person.versions().stream().anyMatch(ran -> ran != sample.version()))) {
            blocks.add(
                    new Block.Warning(
                            "Some participants ran under an earlier version, which these words do not describe. Say what differed."));
        }
        warnOfConsent(blocks);
        blocks.add(paragraph("Participants", participants()));
        blocks.add(paragraph("Design", protocol.design()));
        blocks.add(paragraph("Task", protocol.task()));
        blocks.add(paragraph("Procedure", protocol.procedure()));
        blocks.add(paragraph("Apparatus", apparatus()));
        blocks.add(paragraph("Analysis", analysis()));
        if (!demographics.isEmpty()) {
            blocks.add(demographicsTable());
        }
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
                    + ", whose data is counted. Record it on their pages, or exclude them."));
        }
        List<String> late = stayingWith(PublicCohort.History::ranBeforeConsent);
        if (!late.isEmpty()) {
            blocks.add(
                    new Block.Warning(
                            "The consent on record for " + mentions.inWords(late)
                                    + " is dated after their first trial. Unless they had given it before, correct the procedure below."));
        }
        List<String> earlier = stayingWith(PublicCohort.History::agreedToAnotherText);
        if (!earlier.isEmpty()) {
            blocks.add(new Block.Warning("The consent of " + mentions.inWords(earlier)
                    + " is to an earlier text. Use their data only as that text allows."));
        }
    }

    private List<String> stayingWith(Predicate<PublicCohort.History> wanted) {
        return staying.stream()
                .map(Person::code)
                .filter(label -> wanted.test(sample.data().history(label)))
                .toList();
    }

    private Block paragraph(String label, String text) {
        return Block.Sentence.of(label, sample.marks(), text);
    }

    private String participants() {
        String noun = sample.data().cohort() == Cohort.REAL
                ? "participant"
                : sample.data().cohort().label() + " participant";
        String sentence = "The sample had " + Words.count(staying.size(), noun) + demographics() + ".";
        Map<String, Long> left = sample.people().stream()
                .filter(Person::hasLeft)
                .collect(
                        Collectors.groupingBy(person -> person.member().status(), TreeMap::new, Collectors.counting()));
        if (!left.isEmpty()) {
            long replaced = sample.people().stream()
                    .filter(person -> sample.data().history(person.code()).replaced())
                    .count();
            sentence += " Another " + (sample.people().size() - staying.size()) + " had started and left ("
                    + left.entrySet().stream()
                            .map(entry -> entry.getValue() + " " + entry.getKey())
                            .collect(Collectors.joining(", "))
                    + "), of whom " + replaced + (replaced == 1 ? " was" : " were") + " replaced.";
        }
        return sample.outside().isEmpty()
                ? sentence
                : sentence + " It leaves out " + sample.outside().size()
                        + " who ran under another protocol version or with another input source.";
    }

    private String demographics() {
        List<String> parts = new ArrayList<>();
        builtIn("gender")
                .map(tally -> tally.n() + " "
                        + (tally.answer().equals(Demographics.REST) ? tally.answer() : "“" + tally.answer() + "”"))
                .reduce((earlier, later) -> earlier + ", " + later)
                .ifPresent(genders -> parts.add("gender: " + genders));
        builtIn("age").forEach(age -> parts.add("age in years: " + meanOf(age) + ", n = " + age.n()));
        return parts.isEmpty() ? "" : " (" + String.join("; ", parts) + ")";
    }

    private Stream<Demographics.Tally> builtIn(String item) {
        return demographics.stream()
                .filter(tally -> tally.instrument().equals(Demographics.BUILT_IN)
                        && tally.item().equals(item));
    }

    private Block demographicsTable() {
        return new Block.Table(
                "Demographics, without answers that so few gave that they would single somebody out",
                List.of("Item", "Answer", "n"),
                2,
                demographics.stream()
                        .map(tally -> Block.Row.of(
                                tally.item(),
                                tally.mean().isPresent() ? meanOf(tally) : tally.answer(),
                                Integer.toString(tally.n())))
                        .toList());
    }

    private static String meanOf(Demographics.Tally tally) {
        return String.format(
                Locale.ROOT,
                "M = %.1f, SD = %.1f",
                tally.mean().orElseThrow(),
                tally.sd().orElseThrow());
    }

    private String apparatus() {
        List<String> setUps = sample.laps()
                .filter(lap -> lap.attempt().counted())
                .map(Methods::setUpOf)
                .distinct()
                .sorted()
                .toList();
        return "The study ran on Stridelab, which simulates and records at 90 Hz (protocol version " + sample.version()
                + ", SHA-256 " + sample.data().fingerprint(sample.version()).substring(0, 12) + ")."
                + (setUps.isEmpty() ? "" : " Input came from " + Words.list(setUps) + ".");
    }

    private static String setUpOf(Lap lap) {
        Map<String, String> equipment = lap.attempt().opening().equipment();
        String source = lap.attempt().opening().inputSource();
        List<String> facts = new ArrayList<>();
        Stream.of(Facts.HEADSET, Facts.RUNTIME)
                .map(equipment::get)
                .filter(Objects::nonNull)
                .forEach(facts::add);
        Optional.ofNullable(equipment.get(Facts.REFRESH_RATE_HZ)).ifPresent(rate -> facts.add(rate + " Hz"));
        return switch (source) {
            case TrialOpening.SIMULATED -> "a program that simulates participants";
            case "desktop" -> "a keyboard and mouse at a desktop monitor";
            default -> "a " + source + (facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")");
        };
    }

    private String analysis() {
        return "Practice and unfinished trials were not analysed, and each participant's values were averaged by condition. "
                + "A participant who lacked a condition was left out of that measure. Tests were two-sided at α = .05."
                + (sample.study().design().withinConditions().size() > 2
                        ? " The Greenhouse-Geisser correction was applied where Mauchly's test rejected sphericity."
                        : "")
                + (sample.study().design().factors().size() > 1
                        ? " ANOVAs were of type III, and their rank-based counterpart used the aligned rank transform (Wobbrock et al., 2011)."
                        : "")
                + (sample.study().design().factors().stream()
                                .anyMatch(factor -> factor.levels().size() > 2)
                        ? " Pairwise tests were adjusted by Holm's method within each factor."
                        : "")
                + " No adjustment was made across measures."
                + (sample.people().stream()
                                .anyMatch(person -> !person.failures(sample.measuredTrials(person))
                                        .isEmpty())
                        ? " Each factor was also tested by rank with those who did not finish a condition ranked worst in it (Lachin, 1999)."
                        : "");
    }
}
