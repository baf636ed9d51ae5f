package org.stridelab.server.designer;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.ListFormat;
import org.stridelab.protocols.study.StepFormat;

/** A trial step's table, variables and staircases. */
record TrialListForm(FormSource sheet) {

    /** The step's other controls must be in the group by now, since its lists of choices get the variables too. */
    Group addTo(Group group, Place step) {
        List<Option> variables = Option.named(Stream.concat(
                        Typed.texts(step.get(ListFormat.TABLE).value().path(0)).stream(),
                        step.get(ListFormat.VARIABLES).entries().stream().map(Place::name))
                .map(name -> "{" + name + "}")
                .toList());
        group.allControls().filter(TrialListForm::choosesForTrials).forEach(control -> control.alsoOffering(variables));
        Group list = new Group(step.get(ListFormat.TABLE), Group.Look.FOLDED, "Trial list and staircases")
                .named(group.name())
                .help(
                        "Trials that differ from one another. Name a variable in braces, as in {gain}, in any setting, text or"
                                + " target above. Trials then says how often each different trial comes.")
                .unfolded(ListFormat.OF_A_STEP.stream().map(step::get).anyMatch(Place::isPresent));
        Stream.of(ListFormat.TABLE, ListFormat.ORDER, ListFormat.START_EVERY)
                .forEach(field -> sheet.parts().add(list, step.get(field)));
        return group.with(list.with(entries(step.get(ListFormat.VARIABLES), group.name()))
                .with(entries(step.get(ListFormat.STAIRCASES), group.name())));
    }

    private static boolean choosesForTrials(Control control) {
        Place place = control.place();
        return place.type() instanceof Type.Declared
                || place.field().key().equals(StepFormat.WORLD.key())
                || place.parent().type() == Type.Special.SETTINGS;
    }

    private Group entries(Place list, String step) {
        Entries type = list.listType();
        Group group = Group.of(list, Group.Look.LIST);
        list.entries().forEach(entry -> group.with(entry(entry, type.noun() + " " + entry.number(), step)));
        return group.with(Action.of(
                "add", list, "Add " + type.noun(), () -> list.add(type.kinds().get(0), "a", "")));
    }

    private Group entry(Place entry, String name, String step) {
        Group group = sheet.parts().entry(entry, Group.Look.ENTRY, Wording.capitalised(name), name + " of " + step);
        if (entry.is(ListFormat.STAIRCASE)) {
            Set<String> numbers = sheet.settings().catalogue().settings().stream()
                    .filter(Setting::isNumeric)
                    .map(Setting::key)
                    .collect(Collectors.toSet());
            group.control(ListFormat.SETTING).choosingFrom(sheet.settings().options(numbers::contains));
        }
        return group;
    }
}
