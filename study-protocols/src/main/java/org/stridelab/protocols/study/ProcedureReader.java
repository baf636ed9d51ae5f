package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** Reads the "procedure" of a study file. */
final class ProcedureReader {
    private final Catalogue catalogue;
    private final List<Factor> factors;

    ProcedureReader(Catalogue catalogue, List<Factor> factors) {
        this.catalogue = catalogue;
        this.factors = factors;
    }

    Procedure read(JsonField field) {
        if (!field.isPresent() || !field.expectObject("before", "eachCondition", "betweenConditions", "after")) {
            return Procedure.ONE_LAP_EACH;
        }
        JsonField each = field.get("eachCondition");
        int before = field.problems().count();
        List<Procedure.Part> eachCondition =
                each.isPresent() ? parts(each, true) : Procedure.ONE_LAP_EACH.eachCondition();
        if (field.problems().count() == before
                && eachCondition.stream()
                        .noneMatch(part -> part instanceof Procedure.Trials trials && !trials.practice())) {
            each.reject("needs a trial that is not practice, or nothing would be measured");
        }
        return new Procedure(
                parts(field.get("before"), false),
                eachCondition,
                parts(field.get("betweenConditions"), false),
                parts(field.get("after"), false));
    }

    private List<Procedure.Part> parts(JsonField list, boolean inCondition) {
        List<Procedure.Part> parts = new ArrayList<>();
        for (JsonField entry : list.items(0, 50)) {
            if (!entry.isObject()) {
                entry.expectObject();
                continue;
            }
            String type = entry.get("type").choice(List.of("instructions", "trial", "break"));
            if (type.equals("instructions")) {
                entry.expectObject("type", "text");
                parts.add(new Procedure.Fixed(
                        new Step.Instructions(entry.get("text").text(4000))));
            } else if (type.equals("break")) {
                entry.expectObject("type", "durationS");
                parts.add(new Procedure.Fixed(
                        new Step.Break(entry.get("durationS").number(1, 7200))));
            } else if (type.equals("trial")) {
                parts.add(trials(entry, inCondition));
            }
        }
        return List.copyOf(parts);
    }

    private Procedure.Trials trials(JsonField entry, boolean inCondition) {
        entry.expectObject("type", "repeat", "practice", "course", "settings");
        boolean practice = entry.get("practice").flagOr(false);
        if (!practice && !inCondition) {
            entry.get("practice").reject("must be true for a trial outside eachCondition, which has no condition");
        }
        Settings settings = catalogue.read(entry.get("settings"));
        for (Factor factor : factors) {
            if (inCondition || !factor.within()) {
                factor.levels().stream()
                        .flatMap(level -> level.settings().values().keySet().stream())
                        .filter(settings.values()::containsKey)
                        .forEach(key -> entry.get("settings")
                                .get(key)
                                .reject("is varied by the factor " + Wording.quote(factor.name())
                                        + ", which this would undo"));
            }
        }
        return new Procedure.Trials(
                (int) entry.get("repeat").integerOr(1, 1, 100),
                practice,
                entry.get("course").isPresent()
                        ? CourseFile.read(entry.get("course")).orElse(null)
                        : null,
                settings);
    }
}
