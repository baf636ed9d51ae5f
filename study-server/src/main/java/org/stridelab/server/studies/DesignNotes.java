package org.stridelab.server.studies;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.LikelySlips;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;

/** Ways in which a valid design compares or exports less than it seems to. */
final class DesignNotes {
    private DesignNotes() {}

    static List<String> on(Study study) {
        List<String> notes = new ArrayList<>();
        Map<Settings, String> seen = new HashMap<>();
        for (Condition condition : study.design().conditions()) {
            String twin = seen.putIfAbsent(study.settings().with(condition.settings()), condition.name());
            if (twin != null && notes.isEmpty()) {
                notes.add("The conditions “" + twin + "” and “" + condition.name() + "” have the same settings.");
            }
        }
        for (Factor factor : study.design().factors()) {
            factor.levels().stream()
                    .flatMap(level -> level.settings().values().keySet().stream())
                    .filter(key -> key.contains(".") && !key.endsWith(".enabled"))
                    .map(key -> key.substring(0, key.indexOf('.')))
                    .distinct()
                    .filter(topic ->
                            seen.keySet().stream().noneMatch(settings -> isInUse(topic, settings, study.catalogue())))
                    .forEach(topic -> notes.add("The factor " + factor.name() + " varies a setting of “" + topic
                            + "”, which no condition uses. Choose it or turn it on in the study's settings."));
        }
        if (notes.isEmpty()) {
            alikeInEffect(study).ifPresent(notes::add);
        }

        notes.addAll(LikelySlips.in(study));
        notes.addAll(PrivateItems.guessedIn(study));
        return notes;
    }

    /** As where one technique's speed is crossed with a factor that chooses another technique. */
    private static Optional<String> alikeInEffect(Study study) {
        Map<Map<String, Object>, String> seen = new HashMap<>();
        for (Condition condition : study.design().conditions()) {
            Settings settings = study.settings().with(condition.settings());
            Map<String, Object> effective = new HashMap<>(settings.values());
            effective
                    .keySet()
                    .removeIf(key -> key.contains(".")
                            && !key.endsWith(".enabled")
                            && !isInUse(key.substring(0, key.indexOf('.')), settings, study.catalogue()));
            String twin = seen.putIfAbsent(effective, condition.name());
            if (twin != null) {
                return Optional.of(
                        "The conditions “" + twin + "” and “" + condition.name()
                                + "” differ only in settings that they do not use. Let each level set the matching setting of their technique too.");
            }
        }
        return Optional.empty();
    }

    private static boolean isInUse(String topic, Settings settings, Catalogue catalogue) {
        if (catalogue.techniques().stream()
                .anyMatch(technique -> technique.name().equals(topic))) {
            String chosen = settings.choice(Catalogue.TECHNIQUE);
            return chosen.equals(topic) || (chosen.equals("two-handed-grab") && topic.equals("grab-move"));
        }
        return !(settings.values().get(topic + ".enabled") instanceof Boolean enabled) || enabled;
    }
}
