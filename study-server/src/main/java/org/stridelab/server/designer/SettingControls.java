package org.stridelab.server.designer;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.StudyFormat;

/** Controls for the catalogue's settings. A setting's name in words is made from its key, so a plug-in's has one too. */
final class SettingControls {
    private static final Pattern UNIT_SUFFIX = Pattern.compile("(?<=[a-z])(Mps2?|DegPerS|Deg|Hz|M|S)$");
    private static final Map<String, String> PLAINER = Map.of(
            "max speed", "top speed",
            "accel", "acceleration",
            "decel", "deceleration",
            "tau", "time constant",
            "abs", "absolute");
    private static final List<Option> FLAG = List.of(new Option("true", "on"), new Option("false", "off"));

    private final Catalogue catalogue;
    private final Place studyWide;

    SettingControls(Catalogue catalogue, Place study) {
        this.catalogue = catalogue;
        studyWide = study.get(StudyFormat.SETTINGS);
    }

    Catalogue catalogue() {
        return catalogue;
    }

    /** Such as "Arm swing". */
    static String topic(String key) {
        return Typed.capitalised(key.replaceFirst("\\..*", "").replace('-', ' '));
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
        return Typed.capitalised(words);
    }

    /** Such as "Top speed (arm swing)". */
    static String name(String key) {
        String name = shortName(key);
        return name.equals(topic(key)) ? name : name + " (" + topic(key).toLowerCase(Locale.ROOT) + ")";
    }

    /** Every setting but these, under its topic. */
    List<Option> options(Collection<String> taken) {
        return catalogue.settings().stream()
                .map(Setting::key)
                .filter(key -> !taken.contains(key))
                .map(key -> new Option(key, name(key), topic(key)))
                .toList();
    }

    /** For the whole study: blank is the catalogue's default. */
    Control forStudy(String key, String label) {
        return field(studyWide.setting(key), label, byDefault(key), "default");
    }

    /** For a level or a step: blank is the study's value. */
    Control overriding(Place place) {
        Place inherited = studyWide.setting(place.field().key());
        return inherited.isPresent()
                ? field(place, name(place.field().key()), inherited.text(), "the study's")
                : field(
                        place,
                        name(place.field().key()),
                        byDefault(place.field().key()),
                        "default");
    }

    /** The value that holds at a level's or a step's place. */
    String inEffect(Place place) {
        Place inherited = studyWide.setting(place.field().key());
        return place.isPresent()
                ? place.text()
                : inherited.isPresent()
                        ? inherited.text()
                        : byDefault(place.field().key());
    }

    private String byDefault(String key) {
        return catalogue.find(key).isPresent() ? catalogue.defaults().text(key) : "";
    }

    private Control field(Place place, String label, String fallback, String whose) {
        Setting setting = catalogue.find(place.field().key()).orElse(null);
        if (setting == null) {
            return Control.line(place, label).help("This server does not have this setting.");
        }
        Control field = switch (setting.type()) {
            case NUMBER, INTEGER ->
                Control.number(place, label, setting.unit())
                        .limits(Typed.capitalised(setting.allowed()) + "; " + whose + " "
                                + (fallback + " " + setting.unit()).strip() + ".");
            case FLAG ->
                Control.select(place, label, orBlank(FLAG, fallback.equals("true") ? "on" : "off", whose), Typed::flag);
            case CHOICE ->
                Control.select(place, label, orBlank(Option.named(setting.choices()), fallback, whose), Typed::words);
            case TEXT, RANDOM -> Control.line(place, label);
        };
        return field.help(setting.description()).orElse(fallback);
    }

    private static List<Option> orBlank(List<Option> options, String fallback, String whose) {
        return Stream.concat(Stream.of(new Option("", fallback + " (" + whose + ")")), options.stream())
                .toList();
    }
}
