package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.studies.DesignLock;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** Checks drafts with the study file's reader, and makes studies and versions of them. */
@Service
class Workbench {
    /** @param study what the draft says, if it is valid */
    record Checked(Sheet sheet, Findings findings, Optional<Study> study) {}

    private static final int LONGEST_MADE_ID = 40;

    private final Studies studies;
    private final Drafts drafts;
    private final DesignLock lock;
    private final Catalogue catalogue;

    Workbench(Studies studies, Drafts drafts, DesignLock lock, Catalogue catalogue) {
        this.studies = studies;
        this.drafts = drafts;
        this.lock = lock;
        this.catalogue = catalogue;
    }

    static Sheet sheetOf(Study study) {
        return Sheet.of(Trees.of(study), study.catalogue(), "", false);
    }

    Sheet sheetOf(Draft draft) {
        if (draft.isNew()) {
            return Sheet.of(draft.tree(), catalogue, madeId(draft), false);
        }
        Sheet open = Sheet.of(draft.tree(), catalogue, "", false);
        // A draft that had changed the design before it was fixed must still be able to take that back.
        boolean fixed = isFixed(draft)
                && structure(open)
                        .equals(structure(sheetOf(studies.current(draft.name()).study())));
        return fixed ? Sheet.of(draft.tree(), catalogue, "", true) : open;
    }

    boolean isFixed(Draft draft) {
        return !draft.isNew() && lock.holds(draft.name());
    }

    Checked check(Draft draft) {
        Sheet sheet = sheetOf(draft);
        List<Problem> problems = new ArrayList<>();
        Optional<Study> study = Optional.empty();
        try {
            study = Optional.of(read(draft));
        } catch (BadInputException e) {
            problems.addAll(e.problems());
        }
        List<Problem> misnamed = new QuestionnairesForm(sheet).ownWithBuiltInIds();
        if (!misnamed.isEmpty()) {
            problems.removeIf(problem -> problem.place().startsWith("questionnaires["));
            problems.addAll(misnamed);
        }
        String id = sheet.study().get("id").text();
        if (draft.isNew() && StudyFile.isId(id) && studies.exists(id)) {
            problems.add(new Problem(0, "id", "another study has this id"));
            study = Optional.empty();
        }
        return new Checked(sheet, new Findings(sheet, problems), study);
    }

    /** Stores the draft; one that says what the current version says is no draft. */
    @Transactional
    void keep(Draft draft) {
        if (!draft.isNew()
                && !draft.canUndo()
                && Trees.parse(draft.tree().toString())
                        .equals(Trees.of(studies.current(draft.name()).study()))) {
            drafts.discard(draft);
        } else {
            drafts.store(draft);
        }
    }

    /** The draft with the changes of the versions that were saved since it began. */
    Draft caughtUp(Draft draft) {
        Protocol current = studies.current(draft.name());
        ObjectNode base = Trees.of(studies.version(draft.name(), draft.baseVersion()));
        return draft.with(current.version(), (ObjectNode) Trees.merge(base, draft.tree(), Trees.of(current.study())));
    }

    @Transactional
    Studies.Summary save(Draft draft) {
        Study study = read(draft);

        drafts.discard(draft);
        if (draft.isNew()) {
            return studies.create(study);
        }
        Protocol current = studies.lock(draft.name());
        if (current.version() != draft.baseVersion()) {
            throw Refusal.conflict("Version " + current.version() + " was saved while you were editing version "
                    + draft.baseVersion() + ".");
        }
        boolean same = Trees.sayTheSame(draft.tree(), Trees.of(current.study()));
        return studies.revise(draft.name(), same ? current.study() : study, OptionalInt.of(draft.baseVersion()));
    }

    private String madeId(Draft draft) {
        String slug = Typed.slug(Typed.text(draft.tree().path("title")), "-", LONGEST_MADE_ID);
        return Typed.unused(slug.isEmpty() ? "study" : slug, "-", studies::exists);
    }

    private Study read(Draft draft) {
        ObjectNode tree = draft.tree().deepCopy();
        if (!tree.hasNonNull("id")) {
            tree.put("id", madeId(draft));
        }
        Place sessions = new Place(tree).get("sessions");
        if (!sessions.get("count").isPresent()
                && sessions.keys().stream().anyMatch(key -> sessions.get(key).isPresent())) {
            sessions.get("count").set(Typed.number("1"));
        }
        return studies.read("The draft", Trees.file(tree));
    }

    private static List<String> structure(Sheet sheet) {
        return Stream.of(Section.BASICS, Section.FACTORS, Section.ORDER, Section.PROCEDURE)
                .flatMap(section -> section.form(sheet).allFields())
                .filter(Field::isStructural)
                .map(field -> field.name() + "=" + field.inWords())
                .toList();
    }
}
