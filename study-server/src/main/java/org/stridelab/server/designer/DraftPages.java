package org.stridelab.server.designer;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.UserFiles;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.Refusal;

/**
 * The pages of a draft. Every button stores what was typed, valid or not, before it does anything else; the page that
 * follows shows the problems.
 */
@Controller
@RequestMapping({"/studies/{id}/draft", "/new-study/drafts/{draft}"})
class DraftPages {
    private final Drafts drafts;
    private final Workbench bench;
    private final DraftScreens screens;

    DraftPages(Drafts drafts, Workbench bench, DraftScreens screens) {
        this.drafts = drafts;
        this.bench = bench;
        this.screens = screens;
    }

    @ModelAttribute(name = "opened", binding = false)
    Draft open(@PathVariable Optional<String> id, @PathVariable Optional<UUID> draft, Viewer viewer) {
        return id.map(study -> drafts.ofStudy(viewer.name(), study))
                .orElseGet(() -> drafts.ofNewStudy(viewer.name(), draft.orElseThrow()));
    }

    @GetMapping
    String first(Model model) {
        return redirect(opened(model), Section.BASICS, "");
    }

    @GetMapping("/{section}")
    String show(@PathVariable String section, @RequestParam(defaultValue = "") String at, Model model) {
        return screens.show(opened(model), Section.of(section), at, model);
    }

    @PostMapping("/{section}")
    String edit(
            @PathVariable String section,
            @RequestParam MultiValueMap<String, String> sent,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response) {
        Draft draft = opened(model);
        Section page = Section.of(section);
        String button = first(sent, "do");
        Group form = page.form(bench.sheetOf(draft));
        String stored = page == Section.REVIEW ? DraftScreens.fingerprintOfWhole(draft) : form.fingerprint();
        form.take(Group.typedSince(first(sent, "seen"), sent));
        try {
            if (page == Section.REVIEW && button.startsWith("go:")) {
                return redirect(draft, Section.of(button.substring("go:".length())), "");
            }
            if (!stored.equals(first(sent, "seen"))) {
                throw Drafts.changedElsewhere();
            }
            if (page == Section.REVIEW && button.equals("publish")) {
                return publish(draft, next);
            }
            Optional<Action> action = form.action(button);
            return action.isPresent()
                    ? act(draft, page, action.get(), first(sent, button), next)
                    : move(draft, page, button, next);
        } catch (BadInputException | Refusal e) {
            Forms.redisplay(e, model, response).addAttribute("seen", stored);
            return screens.show(draft, page, "", model);
        }
    }

    @PostMapping("/discard")
    String discard(Model model, RedirectAttributes next) {
        Draft draft = opened(model);
        drafts.discard(draft);
        next.addFlashAttribute("notice", "The draft is discarded.");
        return draft.isNew() ? "redirect:/new-study" : "redirect:/studies/" + draft.name();
    }

    @GetMapping("/{section}/upload")
    String askForFile(@PathVariable String section, @RequestParam String into, Model model) {
        Draft draft = opened(model);
        Group form = Section.of(section).form(bench.sheetOf(draft));
        model.addAttribute("draft", draft)
                .addAttribute("section", Section.of(section))
                .addAttribute("upload", uploadIn(form, into))
                .addAttribute("seen", Sha256.hex(form.fingerprint()));
        return "draft-upload";
    }

    @PostMapping("/{section}/upload")
    String upload(
            @PathVariable String section,
            @RequestParam Map<String, String> sent,
            @RequestParam Optional<MultipartFile> file,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        Draft draft = opened(model);
        Group form = Section.of(section).form(bench.sheetOf(draft));
        Upload upload = uploadIn(form, sent.getOrDefault("into", ""));
        byte[] bytes = Forms.fileOrText(file, sent.getOrDefault("text", ""));
        try {
            if (!Sha256.hex(form.fingerprint()).equals(sent.get("seen"))) {
                throw Drafts.changedElsewhere();
            }
            String before = draft.tree().toString();
            upload.read().accept(bytes);
            bench.keep(draft.undoing(before));
            next.addFlashAttribute("notice", "The file is read into the draft.");
            return redirect(draft, Section.of(section), upload.place().path());
        } catch (BadInputException | Refusal e) {
            String text = UserFiles.text(bytes);
            Forms.redisplay(e, model, response).addAttribute("text", text.indexOf('\0') < 0 ? text : "");
            return askForFile(section, upload.id(), model);
        }
    }

    private String act(Draft draft, Section page, Action action, String choice, RedirectAttributes next) {
        if (!action.accepts(choice)) {
            bench.keep(draft.undoing(""));
            next.addFlashAttribute("unchosen", action.id());
            return redirect(draft, page, action.id());
        }
        String before = draft.tree().toString();
        Place at = action.run().apply(choice);
        bench.keep(draft.undoing(action.removes() ? before : ""));
        if (action.removes()) {
            next.addFlashAttribute("notice", "Removed from the draft.");
        }
        return redirect(draft, page, at.path());
    }

    private String move(Draft draft, Section page, String button, RedirectAttributes next) {
        if (button.equals("undo") && draft.canUndo()) {
            bench.keep(draft.with(draft.baseVersion(), Trees.parse(draft.undo())));
            return redirect(draft, page, "");
        }
        if (button.equals("catch-up") && !draft.isNew()) {
            bench.keep(bench.caughtUp(draft));
            next.addFlashAttribute(
                    "notice", "Your draft now builds on the latest version. Check below what it would change.");
            return redirect(draft, page, "");
        }
        Section target = button.startsWith("go:") ? Section.of(button.substring("go:".length())) : page;
        bench.keep(draft.undoing(""));
        if (button.startsWith("upload:")) {
            return "redirect:" + draft.path() + "/" + page.slug() + "/upload?into=" + encoded(button);
        }
        if (button.matches("next|save")
                && bench.check(draft).findings().of(page).isEmpty()) {
            if (button.equals("next")) {
                return redirect(draft, page.next(), "");
            }
            next.addFlashAttribute(
                    "notice", "Your draft is kept. Nothing uses it until you save it under “Preview and save”.");
        }
        return redirect(draft, target, "");
    }

    private String publish(Draft draft, RedirectAttributes next) {
        Studies.Summary saved = bench.save(draft);
        next.addFlashAttribute(
                "notice",
                draft.isNew()
                        ? "The study is created. Check its design here, then add participants."
                        : "Sessions that start from now on use protocol version " + saved.protocolVersion() + ".");
        return "redirect:/studies/" + saved.id();
    }

    private static Draft opened(Model model) {
        return (Draft) Objects.requireNonNull(model.getAttribute("opened"));
    }

    private static Upload uploadIn(Group form, String id) {
        return form.upload(id).orElseThrow(() -> Refusal.notFound("The draft has no such place for a file."));
    }

    private static String first(MultiValueMap<String, String> sent, String name) {
        return Objects.requireNonNullElse(sent.getFirst(name), "");
    }

    private static String redirect(Draft draft, Section section, String at) {
        return "redirect:" + draft.path() + "/" + section.slug() + (at.isEmpty() ? "" : "?at=" + encoded(at));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
