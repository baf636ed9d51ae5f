package org.stridelab.server.designer;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.LikelySlips;
import org.stridelab.protocols.study.StudyFormat;

/** Controls for the catalogue's settings. A setting's name in words is made from its key, so a plug-in's has one too. */
record SettingControls(Catalogue catalogue, Place studyWide) {
    private static final Pattern UNIT_SUFFIX = Pattern.compile("(?<=[a-z])(Mps2?|DegPerS|Deg|Hz|M|S)$");
    private static final Map<String, String> PLAINER = Map.of(
            "max speed", "top speed",
            "accel", "acceleration",
            "decel", "deceleration",
            "tau", "time constant",
            "abs", "absolute");
    private static final List<Option> FLAG = List.of(new Option("true", "on"), new Option("false", "off"));

    static SettingControls of(Catalogue catalogue, Place study) {
        return new SettingControls(catalogue, study.get(StudyFormat.SETTINGS));
    }

    /** Such as "Arm swing". */
    static String topic(String key) {
        return Setting.isPlanted(key)
                ? "Simulated participants"
                : Wording.capitalised(key.replaceFirst("\\..*", "").replaceAll("(?<=\\w\\w)-", " "));
    }

    /** Such as "Top speed"; for the switch of a whole topic, that topic. */
    static String shortName(String key) {
        String bare = key.substring(key.indexOf('.') + 1);
        if (bare.equals("enabled")) {
            return topic(key);
        }
        String words = UNIT_SUFFIX
                .matcher(bare)
                .replaceFirst("")
                .replaceAll("(?<=[a-z])(?=[A-Z])|[._-]", " ")
                .toLowerCase(Locale.ROOT);
        for (Map.Entry<String, String> plainer : PLAINER.entrySet()) {
            words = words.replaceAll("\\b" + plainer.getKey() + "\\b", plainer.getValue());
        }
        return Wording.capitalised(words);
    }

    /** Such as "Top speed (arm swing)". */
    static String name(String key) {
        String name = shortName(key);
        return name.equals(topic(key)) ? name : name + " (" + topic(key).toLowerCase(Locale.ROOT) + ")";
    }

    /** Each under its topic. */
    List<Option> options(Predicate<String> offered) {
        return Stream.concat(catalogue.settings().stream(), catalogue.planted().stream())
                .map(Setting::key)
                .filter(offered)
                .map(key -> new Option(key, name(key), topic(key)))
                .toList();
    }

    /** For the whole study: blank is the catalogue's default. */
    Control forStudy(String key, String label) {
        return field(studyWide.setting(key), label, byDefault(key), "default");
    }

    /** For a level, a step or a phase: blank is the value of what it lies in. */
    Control overriding(Place place) {
        String key = place.field().key();
        Place outer = inherited(place).orElse(null);
        return outer == null
                ? field(place, name(key), byDefault(key), "default")
                : field(
                        place,
                        name(key),
                        outer.text(),
                        outer.parent().parent().isEntry() ? "the step's" : "the study's");
    }

    /** The value that holds at such a place. */
    String inEffect(Place place) {
        return place.isPresent()
                ? place.text()
                : inherited(place)
                        .map(Place::text)
                        .orElseGet(() -> byDefault(place.field().key()));
    }

    /** For a field of an entry in a phase's list. */
    static Control declared(Place place, Setting setting) {
        return control(place, shortName(setting.key()), setting, Typed.fallbackOf(place.field()), "default");
    }

    private static Optional<Place> inherited(Place place) {
        return place.parent()
                .parent()
                .outer()
                .filter(outer -> outer.type() instanceof Part)
                .map(outer ->
                        outer.get(StudyFormat.SETTINGS).setting(place.field().key()))
                .filter(Place::isPresent)
                .findFirst();
    }

    private String byDefault(String key) {
        return catalogue.find(key).map(Setting::defaultText).orElse("");
    }

    private Control field(Place place, String label, String fallback, String whose) {
        return catalogue
                .find(place.field().key())
                .map(setting -> control(place, label, setting, fallback, whose).help(setting.description()))
                .orElseGet(() -> Control.line(place, label).help("This server does not have this setting."));
    }

    private static Control control(Place place, String label, Setting setting, String fallback, String whose) {
        String limits = Wording.capitalised(setting.allowed()) + "; " + whose + " "
                + (fallback + " " + setting.unit()).strip() + ".";
        Control control = switch (setting.type()) {
            case NUMBER, INTEGER, RANDOM ->
                Control.number(place, label, setting.unit()).limits(fallback.isEmpty() ? "" : limits);
            case FLAG -> Control.select(place, label, FLAG, Typed::flag);
            case CHOICE -> Control.select(place, label, Option.named(setting.choices()), Typed::words);
            case TEXT -> Control.line(place, label);
        };
        if (!setting.values().isEmpty()) {
            control.blankMeans(
                    fallback.isEmpty() ? "by default" : LikelySlips.levelNamedAfter(fallback) + " (" + whose + ")");
        }
        return control.orElse(fallback);
    }
}
