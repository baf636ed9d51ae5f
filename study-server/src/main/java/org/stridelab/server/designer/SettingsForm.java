package org.stridelab.server.designer;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.StudyFormat;

/** Every setting of the catalogue for the whole study, folded by topic. */
final class SettingsForm {
    private SettingsForm() {}

    static Group of(FormSource sheet) {
        Place settings = sheet.get(StudyFormat.SETTINGS);
        Map<String, String> variedBy = new HashMap<>();
        sheet.get(StudyFormat.FACTORS)
                .entries()
                .forEach(factor -> FactorsForm.keysOf(factor).forEach(key -> variedBy.put(key, factor.name())));
        Map<String, Group> topics = new LinkedHashMap<>();
        List<String> keys = Stream.concat(
                        sheet.settings().catalogue().settings().stream().map(Setting::key),
                        settings.value().propertyNames().stream())
                .distinct()
                .filter(key -> !ConsentForm.SICKNESS.containsKey(key))
                .toList();
        for (String key : keys) {
            Control field = sheet.settings().forStudy(key, SettingControls.name(key));
            if (variedBy.containsKey(key)) {
                field.help(field.help() + " The factor " + variedBy.get(key)
                        + " varies this, so it holds only where a level gives no value.");
            }
            Group topic = topics.computeIfAbsent(
                            SettingControls.topic(key), title -> new Group(settings, Group.Look.FOLDED, title))
                    .with(field);
            if (settings.setting(key).isPresent() || key.equals(Catalogue.TECHNIQUE)) {
                topic.unfolded(true);
            }
        }
        Group form = Group.page(settings).help(settings.field().help() + " A blank field has its default.");
        topics.values().forEach(form::with);
        return form;
    }
}
