package org.stridelab.runtime.simulated;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.runtime.behaviour.SeededRandom;

/** A simulated participant's answers: a level of their own, noise, and a sickness that grows as they travel. */
final class Respondent {
    /** After this much smooth travel they have two thirds of the sickness that they will ever have. */
    private static final double SICKENING_S = 600;

    private static final double RECOVERY_S = 600;
    private static final double PASSES_OVER = 0.05;

    private final long seed;
    private final double restingSickness;
    private final double worstSickness;
    private final double contentment;
    private final Map<String, Integer> timesAsked = new HashMap<>();
    private final Map<Integer, Set<String>> worldsBySession = new HashMap<>();
    private int session = 1;
    private double doseS;

    Respondent(long seed) {
        this.seed = seed;
        SeededRandom random = new SeededRandom(Seeds.derive(seed, "answers"));
        restingSickness = random.between(0, 1.2);
        // Most people feel little, and a few a lot.
        worstSickness = 2 + 9 * random.between(0, 1) * random.between(0.3, 1);
        contentment = random.between(0.5, 0.85);
    }

    /** They come to each session recovered. */
    void arrive(int number) {
        session = number;
        doseS = 0;
        timesAsked.clear();
    }

    /** This session's worlds, by their hashes. */
    void meet(Set<String> worlds) {
        worldsBySession.put(session, worlds);
    }

    /** A session that they do not remember, as after the station was started again, is taken to have been in this world. */
    int earlierSessionsIn(String world) {
        return (int) IntStream.range(1, session)
                .filter(earlier ->
                        worldsBySession.getOrDefault(earlier, Set.of(world)).contains(world))
                .count();
    }

    /** For as long as smooth gliding that is as sickening. */
    void travel(double seconds) {
        doseS += seconds;
    }

    void rest(double seconds) {
        doseS *= StrictMath.exp(-seconds / RECOVERY_S);
    }

    /** From 0 to 20. */
    int rateSickness() {
        double felt = sickness() + chanceFor("rating").spread(0.6);
        return (int) Math.max(0, Math.min(SicknessRating.HIGHEST, Math.round(felt)));
    }

    /** Their answers to the items that lack one, in order; an optional item's may be empty. */
    Map<String, String> answer(Questionnaire questionnaire, Map<String, String> given) {
        SeededRandom random = chanceFor("form " + questionnaire.id());
        double mood = random.spread(0.06);
        Map<String, String> kept = new HashMap<>(given);
        kept.keySet().removeAll(questionnaire.gaps(given).keySet());
        Map<String, String> answers = new LinkedHashMap<>();
        for (Item item : questionnaire.items()) {
            if (!kept.containsKey(item.id())) {
                String answer = item.type() == Item.Type.RANK
                        ? freeRank(item, kept.values(), random)
                        : answer(questionnaire, item, mood, random);
                kept.put(item.id(), answer);
                answers.put(item.id(), answer);
            }
        }
        return answers;
    }

    private String answer(Questionnaire questionnaire, Item item, double mood, SeededRandom random) {
        // What this draws is the same whenever they are asked.
        SeededRandom own = new SeededRandom(Seeds.derive(seed, "item", questionnaire.id(), item.id()));
        if (item.optional() && own.happens(PASSES_OVER)) {
            return "";
        }
        if (item.type() == Item.Type.TEXT) {
            return "A simulated answer.";
        }
        if (item.type() == Item.Type.CHOICE) {
            return item.options().get((int) own.between(0, item.options().size()));
        }
        if (item.id().equals("age")) {
            return nearest(item, own.between(19, 45));
        }
        double share = level(questionnaire, item, mood) + own.spread(0.05) + random.spread(0.06);
        return nearest(item, item.min() + share * (item.max() - item.min()));
    }

    /** As a share of the item's range. */
    private double level(Questionnaire questionnaire, Item item, double mood) {
        String id = questionnaire.id();
        if (Set.of("ssq", "vrsq", Instruments.FMS).contains(id) || item.id().equals("parkour1")) {
            return sickness() / SicknessRating.HIGHEST;
        }
        boolean adverse = id.equals("tlx")
                || questionnaire.scores().stream()
                        .anyMatch(score -> score.reversed().contains(item.id()));
        return adverse ? 1 - contentment - mood : contentment + mood;
    }

    private double sickness() {
        return restingSickness + worstSickness * -StrictMath.expm1(-doseS / SICKENING_S);
    }

    private SeededRandom chanceFor(String what) {
        return new SeededRandom(Seeds.derive(seed, what, session, timesAsked.merge(what, 1, Integer::sum)));
    }

    private static String freeRank(Item item, Collection<String> taken, SeededRandom random) {
        List<String> free =
                item.options().stream().filter(rank -> !taken.contains(rank)).toList();
        return free.get((int) random.between(0, free.size()));
    }

    private static String nearest(Item item, double wanted) {
        double range = item.max() - item.min();
        double step = item.step() > 0 ? item.step() : range / 100;
        double steps = Math.max(0, Math.min(Math.floor(range / step + 1e-9), Math.rint((wanted - item.min()) / step)));
        // Six decimals cannot hold every number that a study may allow.
        return Stream.of(item.min() + steps * step, item.min(), item.max())
                .flatMap(value -> item.accept(Decimals.format(value, 12)).stream())
                .findFirst()
                .orElse("");
    }
}
