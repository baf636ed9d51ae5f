package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StudyFormat.CONSENT;
import static org.stridelab.protocols.study.StudyFormat.FACTORS;
import static org.stridelab.protocols.study.StudyFormat.ID;
import static org.stridelab.protocols.study.StudyFormat.ORDER;
import static org.stridelab.protocols.study.StudyFormat.PHRASES;
import static org.stridelab.protocols.study.StudyFormat.PROCEDURE;
import static org.stridelab.protocols.study.StudyFormat.QUESTIONNAIRES;
import static org.stridelab.protocols.study.StudyFormat.SESSIONS;
import static org.stridelab.protocols.study.StudyFormat.SETTINGS;
import static org.stridelab.protocols.study.StudyFormat.WORLD;

import org.stridelab.protocols.study.StudyFormat;

/** A study's world, and all of its own fields that have no section to themselves. */
final class BasicsForm {
    private BasicsForm() {}

    static Group of(FormSource sheet) {
        PartForm parts = sheet.parts();
        Group study = parts.fill(
                new Group(sheet.study(), Group.Look.CARD, "The study"),
                sheet.study(),
                ORDER,
                SETTINGS,
                FACTORS,
                SESSIONS,
                CONSENT,
                PROCEDURE,
                QUESTIONNAIRES,
                PHRASES,
                WORLD,
                StudyFormat.WORLDS);
        Control id = study.control(ID).orElse(sheet.madeId());
        if (sheet.madeId().isEmpty()) {
            id.lock();
        } else {
            id.help(id.help() + " Left blank, it is made from the title.");
        }
        Place world = sheet.get(WORLD);
        Group map = new Group(world, Group.Look.CARD, "The world").mapping(() -> WorldControls.read(world));
        Group phrases = new Group(sheet.get(PHRASES), Group.Look.FOLDED, "Phrases on the tablet").help(PHRASES.help());
        return Group.page(sheet.study())
                .with(study)
                .with(parts.add(map, world))
                .with(parts.fill(phrases, sheet.get(PHRASES)));
    }
}
