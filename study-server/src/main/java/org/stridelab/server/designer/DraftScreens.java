package org.stridelab.server.designer;

import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.studies.DesignView;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Reconsent;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** Fills the model of a draft's pages. */
@Component
record DraftScreens(Studies studies, Designer designer, Versions versions, Reconsent reconsent) {
    /** What the review page showed is what gets saved. */
    String fingerprintOfWhole(Draft draft) {
        return Sha256.hex(draft.baseVersion()
                + draft.tree().toString()
                + (draft.isNew() ? 0 : studies.current(draft.name()).version()));
    }

    /** @param at the place that was just added or changed, where the keyboard goes on */
    String show(Draft draft, Section section, String at, Reply reply) {
        Designer.Checked checked = designer.check(draft);
        Group form = checked.findings().form(section);
        Protocol current = draft.isNew() ? null : studies.current(draft.name());
        reply.with("draft", draft)
                .with("sections", Section.values())
                .with("section", section)
                .with("form", form)
                .with("findings", checked.findings())
                .with("at", at)
                .with("current", current)
                .with("fixed", designer.isFixed(draft))
                .with("behind", current != null && current.version() != draft.baseVersion());
        reply.values()
                .putIfAbsent("seen", section == Section.REVIEW ? fingerprintOfWhole(draft) : SentForm.marksOf(form));
        if (section == Section.ORDER) {
            OrderForm.ordersOf(checked.sheet()).ifPresent(study -> reply.with("design", new DesignView(study)));
        } else {
            checked.study().ifPresent(study -> reply.with("design", new DesignView(study)));
        }
        if (section == Section.REVIEW && current != null) {
            compare(draft, checked, current, reply);
        }
        return "draft";
    }

    private void compare(Draft draft, Designer.Checked checked, Protocol current, Reply reply) {
        Study base = studies.version(draft.name(), draft.baseVersion());
        FormSource before = versions.sheet(draft.name(), draft.baseVersion());
        if (current.version() != draft.baseVersion()) {
            reply.with("catchUp", designer.catchUp(draft, current.version()))
                    .with("since", studies.versionsAfter(draft.name(), draft.baseVersion()));
        }
        reply.with("changes", Difference.between(before, checked.sheet()))
                .with("unchanged", StudyTree.sayTheSame(draft.tree(), before.tree()))
                .with(
                        "askedAgain",
                        checked.study()
                                .filter(study ->
                                        !study.consent().equals(current.study().consent()))
                                .map(study -> reconsent.askedAgain(
                                        new Protocol(study, current.version() + 1, current.designSince())))
                                .orElse(0))
                .with(
                        "redesigned",
                        checked.study()
                                .filter(study -> !base.hasSameAssignmentsAs(study))
                                .isPresent());
    }
}
