package org.stridelab.server.designer;

import java.util.stream.Stream;
import org.stridelab.protocols.settings.Catalogue;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the forms are made from.
 *
 * @param study the tree's root
 * @param madeId the id that a new study gets unless one is typed; empty for a study that exists
 * @param fixed whether to leave out what would change the factors, levels, orders or sessions
 */
record Sheet(Place study, SettingFields settings, String madeId, boolean fixed) {
    static Sheet of(ObjectNode tree, Catalogue catalogue, String madeId, boolean fixed) {
        Place study = new Place(tree);
        return new Sheet(study, new SettingFields(catalogue, study), madeId, fixed);
    }

    Field structural(Field field) {
        return fixed ? field.structural().lock() : field.structural();
    }

    /** Every step of the procedure. */
    Stream<Place> steps() {
        Place procedure = study.get("procedure");
        return procedure.keys().stream().flatMap(list -> procedure.get(list).items().stream());
    }
}
