package org.stridelab.server.studies;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.analysis.measures.Measures;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.TechniqueDescriptor;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;

/** A study's design, laid out for its page. */
public final class DesignView {
    /** A setting that differs from its default somewhere; a cell is marked where it does. */
    public record Variant(Setting setting, String byDefault, List<Cell> cells) {}

    public record Cell(String value, boolean changed) {}

    /** A condition in the order table; the tint tells conditions apart at a glance. */
    public record Slot(String name, int tint) {}

    private static final int MOST_ORDERS_SHOWN = 48;
    private static final int RANDOM_ORDERS_SHOWN = 8;
    private static final int TINTS = 8;

    private static final Assignment FIRST = new Assignment(0, 0);

    private final Study study;
    private final Catalogue catalogue;

    DesignView(Study study) {
        this.study = study;
        catalogue = study.catalogue();
    }

    public List<Condition> conditions() {
        return study.design().conditions();
    }

    /** Those of the conditions. */
    public String techniques() {
        return conditions().stream()
                .map(condition -> study.settings().with(condition.settings()).choice(Catalogue.TECHNIQUE))
                .distinct()
                .collect(Collectors.joining(", "));
    }

    public List<String> plugins() {
        return catalogue.plugins().stream().map(TechniqueDescriptor::name).toList();
    }

    /** Whether some conditions take coins along their way, and others only where they land. */
    public boolean mixesCoinRules() {
        return conditions().stream()
                        .map(condition ->
                                Measures.areCoinsComparable(study.settings().with(condition.settings())))
                        .distinct()
                        .count()
                > 1;
    }

    public List<Variant> variants() {
        Settings defaults = catalogue.defaults();
        List<Settings> resolved = conditions().stream()
                .map(condition -> study.settings().with(condition.settings()))
                .toList();
        return catalogue.settings().stream()
                .map(setting -> {
                    String byDefault = defaults.text(setting.key());
                    return new Variant(
                            setting,
                            byDefault,
                            resolved.stream()
                                    .map(settings -> settings.text(setting.key()))
                                    .map(value -> new Cell(value, !value.equals(byDefault)))
                                    .toList());
                })
                .filter(variant -> variant.cells().stream().anyMatch(Cell::changed))
                .toList();
    }

    public List<List<Slot>> orders() {
        List<Condition> within = study.design().withinConditions();
        return IntStream.range(0, Math.min(study.orders().size().orElse(RANDOM_ORDERS_SHOWN), MOST_ORDERS_SHOWN))
                .mapToObj(row -> study.orders().row(row).stream()
                        .map(index -> new Slot(within.get(index).name(), index % TINTS))
                        .toList())
                .toList();
    }

    /** The session of the first group's first order, a line for each step. */
    public List<String> steps() {
        return study.stepsFor("", FIRST).stream().map(this::describe).toList();
    }

    private String ownSettings(Step.Trial trial) {
        Condition condition = trial.position() == 0
                ? study.design().groups().get(0)
                : study.conditionsFor(FIRST).get(trial.position() - 1);
        Settings inherited = study.settings().with(condition.settings());
        Settings own = trial.setup().settings();
        return own.values().keySet().stream()
                .filter(key -> !own.text(key).equals(inherited.text(key)))
                .map(key -> ", " + key + " = " + own.text(key))
                .collect(Collectors.joining());
    }

    private String describe(Step step) {
        if (step instanceof Step.Trial trial) {
            return (trial.practice() ? "Practice" : "Measured trial") + " on the course “" + trial.course() + "”"
                    + (trial.position() == 0 ? "" : ", in the condition at position " + trial.position())
                    + ownSettings(trial);
        }
        if (step instanceof Step.Break pause) {
            return "Break of " + Decimals.format(pause.durationS()) + " s";
        }
        return "Instructions: “" + ((Step.Instructions) step).text() + "”";
    }
}
