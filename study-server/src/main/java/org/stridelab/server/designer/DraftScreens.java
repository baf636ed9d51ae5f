package org.stridelab.server.designer;

import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.ui.Model;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.courses.CourseMap;
import org.stridelab.server.studies.DesignView;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Reconsent;
import org.stridelab.server.studies.Studies;

/** Fills the model of a draft's pages. */
@Component
class DraftScreens {
    private final Studies studies;
    private final Workbench bench;
    private final Reconsent reconsent;

    DraftScreens(Studies studies, Workbench bench, Reconsent reconsent) {
        this.reconsent = reconsent;
        this.studies = studies;
        this.bench = bench;
    }

    /** What the review page showed is what gets saved. */
    static String fingerprintOfWhole(Draft draft) {
        return Sha256.hex(draft.baseVersion() + draft.tree().toString());
    }

    /** @param at the place that was just added or changed, where the keyboard goes on */
    String show(Draft draft, Section section, String at, Model model) {
        Workbench.Checked checked = bench.check(draft);
        Group form = checked.findings().form(section);
        Protocol current = draft.isNew() ? null : studies.current(draft.name());
        model.addAttribute("draft", draft)
                .addAttribute("sections", Section.values())
                .addAttribute("section", section)
                .addAttribute("form", form)
                .addAttribute("findings", checked.findings())
                .addAttribute("at", at)
                .addAttribute("current", current)
                .addAttribute("fixed", bench.isFixed(draft))
                .addAttribute("behind", current != null && current.version() != draft.baseVersion());
        model.asMap().putIfAbsent("seen", section == Section.REVIEW ? fingerprintOfWhole(draft) : form.fingerprint());
        if (section == Section.BASICS) {
            Place course = checked.sheet().study().get("course");
            model.addAttribute(
                    "map", CourseMap.of(CourseFields.read(course).orElseGet(() -> CourseFile.builtIn("parkour"))));
        } else if (section == Section.ORDER) {
            OrderForm.ordersOf(checked.sheet()).ifPresent(study -> model.addAttribute("design", new DesignView(study)));
        } else {
            checked.study().ifPresent(study -> model.addAttribute("design", new DesignView(study)));
        }
        if (section == Section.REVIEW && current != null) {
            compare(draft, checked, current, model);
        }
        return "draft";
    }

    private void compare(Draft draft, Workbench.Checked checked, Protocol current, Model model) {
        Study base = studies.version(draft.name(), draft.baseVersion());
        Sheet before = Workbench.sheetOf(base);
        model.addAttribute("changes", Difference.between(before, checked.sheet()))
                .addAttribute("unchanged", Trees.sayTheSame(draft.tree(), Trees.of(base)))
                .addAttribute(
                        "theirs",
                        current.version() == draft.baseVersion()
                                ? Map.of()
                                : Difference.between(before, Workbench.sheetOf(current.study())))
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
