package org.stridelab.server.designer;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.orders.OrderScheme;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the forms are made from.
 *
 * @param study the tree's root
 * @param madeId the id that a new study gets unless one is typed; empty for a study that exists
 * @param fixed whether to leave out what would change the factors, levels, orders or sessions
 */
record FormSource(Place study, SettingControls settings, String madeId, boolean fixed) {
    static FormSource of(ObjectNode tree, Catalogue catalogue) {
        Place study = Place.ofStudy(tree);
        return new FormSource(study, SettingControls.of(catalogue, study), "", false);
    }

    PartForm parts() {
        return new PartForm(this);
    }

    ObjectNode tree() {
        return (ObjectNode) study.value();
    }

    Place get(Field<?> field) {
        return study.get(field);
    }

    boolean mayChange(Place place) {
        return !fixed || !isOfDesign(place);
    }

    /** What is fixed once a real participant has an order, as it stands here. */
    List<String> design() {
        return study.all()
                .filter(this::isOfDesign)
                .map(place -> place.path() + "="
                        + (place.type() instanceof Entries
                                ? place.entries().stream().map(Place::identity).toList()
                                : place.meaning()))
                .toList();
    }

    /** Every step of the procedure. */
    Stream<Place> steps() {
        return get(StudyFormat.PROCEDURE).members().stream().flatMap(list -> list.entries().stream());
    }

    private boolean isOfDesign(Place place) {
        return place.field().is(Field.Trait.FIXED)
                || (place.field().equals(StudyFormat.SEED)
                        && get(StudyFormat.ORDER).text().equals(OrderScheme.RANDOM.label()));
    }
}
