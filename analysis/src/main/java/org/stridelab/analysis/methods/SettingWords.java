package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Phrasing;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.Factor;

/** The settings of the measured laps in their descriptors' words, each said once: with its level, with its technique, or for all. */
final class SettingWords {
    private final Catalogue catalogue;
    private final Design design;
    private final Settings defaults;
    private final List<Step.Trial> laps;
    private final IdentityHashMap<Settings, Settings> completed = new IdentityHashMap<>();

    SettingWords(Plans plans) {
        catalogue = plans.catalogue();
        design = plans.study().design();
        defaults = catalogue.defaults();
        laps = plans.firstLaps();
    }

    List<Descriptor> techniques() {
        return laps.stream().map(this::techniqueOf).distinct().toList();
    }

    /** Every value that the factor decides, also one that the level inherits. */
    List<String> ofLevel(Factor factor, Factor.Level level) {
        List<Step.Trial> own = laps.stream()
                .filter(lap -> level.name().equals(lap.levels().get(factor.name())))
                .toList();
        return catalogue.settings().stream()
                .filter(setting -> variedBy(setting).equals(Optional.of(factor)))
                .flatMap(setting -> own.stream()
                        .filter(lap -> sets(factor, setting.key()) ? applies(setting, lap) : isNotable(setting, lap))
                        .map(lap -> qualified(setting, lap)))
                .distinct()
                .toList();
    }

    List<String> ofTechnique(Descriptor technique) {
        return constant(
                laps.stream().filter(lap -> techniqueOf(lap).equals(technique)).toList(), true);
    }

    List<String> ofAll() {
        return constant(laps, false);
    }

    /** How a lap differs from the first measured one of its condition; outside the conditions, from that of any. */
    List<String> ofOwn(Step.Trial trial) {
        List<Step.Trial> usual = laps.stream()
                .filter(lap ->
                        lap.levels().entrySet().containsAll(trial.levels().entrySet()))
                .toList();
        return catalogue.settings().stream()
                .filter(setting -> applies(setting, trial))
                .filter(setting -> usual.stream().anyMatch(lap -> applies(setting, lap))
                        ? usual.stream()
                                .anyMatch(lap -> applies(setting, lap)
                                        && !text(setting, lap).equals(text(setting, trial)))
                        : isNotable(setting, trial))
                .map(setting -> words(setting, trial))
                .toList();
    }

    /** For each setting that has an effect, its values with the conditions that have them. */
    Map<Setting, Map<String, List<String>>> table() {
        Map<Setting, Map<String, List<String>>> table = new LinkedHashMap<>();
        for (Setting setting : catalogue.settings()) {
            laps.stream()
                    .filter(lap -> applies(setting, lap))
                    .forEach(lap -> table.computeIfAbsent(setting, unused -> new LinkedHashMap<>())
                            .computeIfAbsent(text(setting, lap), unused -> new ArrayList<>())
                            .add(lap.condition()));
        }
        return table;
    }

    int conditions() {
        return laps.size();
    }

    private List<String> constant(List<Step.Trial> among, boolean ofTechnique) {
        return catalogue.settings().stream()
                .filter(setting -> !isTechnique(setting)
                        && variedBy(setting).isEmpty()
                        && catalogue.ownerOf(setting.key()).isPresent() == ofTechnique)
                .sorted(Comparator.comparing(setting -> !isTopSpeed(setting)))
                .flatMap(setting ->
                        among.stream().filter(lap -> isNotable(setting, lap)).map(lap -> words(setting, lap)))
                .distinct()
                .toList();
    }

    /** The factor that sets it, or else one that decides whether it has an effect. */
    private Optional<Factor> variedBy(Setting setting) {
        return Stream.concat(
                        Stream.of(setting.key()),
                        setting.phrasing().when().stream()
                                .map(Phrasing.When::key)
                                .filter(key -> !key.equals(Catalogue.TECHNIQUE)))
                .flatMap(key -> design.factors().stream().filter(factor -> sets(factor, key)))
                .findFirst();
    }

    /** Where another factor chooses among techniques, "a top speed" alone would not say whose. */
    private String qualified(Setting setting, Step.Trial lap) {
        boolean crossed = catalogue.ownerOf(setting.key()).isPresent()
                && design.factors().stream()
                        .anyMatch(factor -> sets(factor, Catalogue.TECHNIQUE)
                                && !variedBy(setting).equals(Optional.of(factor)));
        return words(setting, lap) + (crossed ? " for " + techniqueOf(lap).words() : "");
    }

    private String words(Setting setting, Step.Trial lap) {
        return isTechnique(setting)
                ? techniqueOf(lap).words()
                : setting.inWords(settingsOf(lap)) + (isScaled(setting) ? " before any gain" : "");
    }

    /** Whether it is a top speed that other settings multiply, in any of the laps. */
    private boolean isScaled(Setting setting) {
        return catalogue.ownerOf(setting.key()).filter(owner -> owner.topSpeed().indexOf(setting.key()) == 0).stream()
                .flatMap(owner -> owner.topSpeed().stream().skip(1))
                .anyMatch(gain -> laps.stream().anyMatch(lap -> settingsOf(lap).number(gain) != 1));
    }

    private boolean isNotable(Setting setting, Step.Trial lap) {
        return applies(setting, lap)
                && (setting.phrasing().stated() || !text(setting, lap).equals(defaults.text(setting.key())));
    }

    private boolean applies(Setting setting, Step.Trial lap) {
        return catalogue.applies(setting.key(), settingsOf(lap));
    }

    private String text(Setting setting, Step.Trial lap) {
        return settingsOf(lap).text(setting.key());
    }

    private Descriptor techniqueOf(Step.Trial lap) {
        return catalogue.technique(settingsOf(lap).choice(Catalogue.TECHNIQUE));
    }

    private Settings settingsOf(Step.Trial lap) {
        return completed.computeIfAbsent(lap.setup().settings(), catalogue::complete);
    }

    /** It is what a reader wants to know first of a technique. */
    private boolean isTopSpeed(Setting setting) {
        return catalogue
                .ownerOf(setting.key())
                .filter(owner -> owner.topSpeed().contains(setting.key()))
                .isPresent();
    }

    private static boolean isTechnique(Setting setting) {
        return setting.key().equals(Catalogue.TECHNIQUE);
    }

    private static boolean sets(Factor factor, String key) {
        return factor.levels().stream()
                .anyMatch(level -> level.settings().values().containsKey(key));
    }
}
