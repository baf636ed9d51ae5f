package org.stridelab.server.designer;

import org.springframework.stereotype.Component;
import org.springframework.ui.Model;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.analysis.plots.MapPlot;
import org.stridelab.server.studies.DesignView;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Reconsent;
import org.stridelab.server.studies.Studies;

/** Fills the model of a draft's pages. */
@Component
class DraftScreens {
    private final Studies studies;
    private final Designer designer;
    private final Versions versions;
    private final Reconsent reconsent;

    DraftScreens(Studies studies, Designer designer, Versions versions, Reconsent reconsent) {
        this.reconsent = reconsent;
        this.studies = studies;
        this.designer = designer;
        this.versions = versions;
    }

    /** What the review page showed is what gets saved. */
    String fingerprintOfWhole(Draft draft) {
        return Sha256.hex(draft.baseVersion()
                + draft.tree().toString()
                + (draft.isNew() ? 0 : studies.current(draft.name()).version()));
    }

    /** @param at the place that was just added or changed, where the keyboard goes on */
    String show(Draft draft, Section section, String at, Model model) {
        Designer.Checked checked = designer.check(draft);
        Group form = checked.findings().form(section);
        Protocol current = draft.isNew() ? null : studies.current(draft.name());
        model.addAttribute("draft", draft)
                .addAttribute("sections", Section.values())
                .addAttribute("section", section)
                .addAttribute("form", form)
                .addAttribute("findings", checked.findings())
                .addAttribute("at", at)
                .addAttribute("current", current)
                .addAttribute("fixed", designer.isFixed(draft))
                .addAttribute("behind", current != null && current.version() != draft.baseVersion());
        model.asMap()
                .putIfAbsent("seen", section == Section.REVIEW ? fingerprintOfWhole(draft) : SentForm.marksOf(form));
        if (section == Section.ORDER) {
            OrderForm.ordersOf(checked.sheet()).ifPresent(study -> model.addAttribute("design", new DesignView(study)));
        } else {
            checked.study().ifPresent(study -> model.addAttribute("design", new DesignView(study)));
        }
        if (section == Section.REVIEW && current != null) {
            compare(draft, checked, current, model);
        }
        return "draft";
    }

    private void compare(Draft draft, Designer.Checked checked, Protocol current, Model model) {
        Study base = studies.version(draft.name(), draft.baseVersion());
        Sheet before = versions.sheet(draft.name(), draft.baseVersion());
        if (current.version() != draft.baseVersion()) {
            model.addAttribute("catchUp", designer.catchUp(draft, current.version()))
                    .addAttribute("since", studies.versionsAfter(draft.name(), draft.baseVersion()));
        }
        model.addAttribute("changes", Difference.between(before, checked.sheet()))
                .addAttribute("unchanged", StudyTree.sayTheSame(draft.tree(), before.tree()))
                .addAttribute(
                        "askedAgain",
                        checked.study()
                                .filter(study ->
                                        !study.consent().equals(current.study().consent()))
                                .map(study -> reconsent.askedAgain(
                                        new Protocol(study, current.version() + 1, current.designSince())))
                                .orElse(0))
                .addAttribute(
                        "redesigned",
                        checked.study()
                                .filter(study -> !base.hasSameAssignmentsAs(study))
                                .isPresent());
    }
}
