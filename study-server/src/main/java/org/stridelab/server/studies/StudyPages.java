package org.stridelab.server.studies;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.Refusal;

/** Creating a study, and looking at its design and its versions. */
@Controller
class StudyPages {
    private final Studies studies;
    private final DesignLock lock;
    private final Catalogue catalogue;

    StudyPages(Studies studies, DesignLock lock, Catalogue catalogue) {
        this.lock = lock;
        this.studies = studies;
        this.catalogue = catalogue;
    }

    @GetMapping("/new-study")
    String newStudy(Model model) {
        model.addAttribute(
                "examples", StudyFile.EXAMPLES.stream().map(StudyFile::example).toList());
        return "new-study";
    }

    /** An example can be used again and again: later copies get a number after their id. */
    @PostMapping("/new-study/example")
    String createFromExample(@RequestParam String example, RedirectAttributes next) {
        String text = StudyFile.example(example).text();
        String id = example;
        for (int copy = 2; studies.exists(id); copy++) {
            id = example + "-" + copy;
        }
        byte[] file = text.replace("\"id\": \"" + example + "\"", "\"id\": \"" + id + "\"")
                .getBytes(StandardCharsets.UTF_8);
        return created(studies.create(studies.read(example, file)), next);
    }

    @PostMapping("/new-study")
    String createFromFile(
            @RequestParam Optional<MultipartFile> file,
            @RequestParam(defaultValue = "") String text,
            Model model,
            RedirectAttributes next,
            HttpServletResponse response)
            throws IOException {
        byte[] bytes = Forms.fileOrText(file, text);
        try {
            return created(studies.create(studies.read("The study file", bytes)), next);
        } catch (BadInputException | Refusal e) {
            Forms.redisplay(e, model, response).addAttribute("text", Forms.shown(bytes));
            return newStudy(model);
        }
    }

    @GetMapping("/studies/{id}")
    String design(@PathVariable String id, Model model) {
        Protocol protocol = studies.current(id);
        model.addAttribute("protocol", protocol)
                .addAttribute("design", new DesignView(protocol.study()))
                .addAttribute("fixed", lock.holds(id));
        return "design";
    }

    @GetMapping("/studies/{id}/protocol")
    String protocol(@PathVariable String id, Model model) {
        Protocol protocol = studies.current(id);
        model.addAttribute("protocol", protocol).addAttribute("versions", studies.versionsAfter(id, 0));

        return "protocol";
    }

    @GetMapping("/studies/{id}/protocol/{version}")
    void download(@PathVariable String id, @PathVariable int version, HttpServletResponse response) throws IOException {
        byte[] file = studies.version(id, version).text().getBytes(StandardCharsets.UTF_8);
        Downloads.begin(
                        response,
                        MediaType.APPLICATION_JSON_VALUE,
                        id + "-v" + version + ".json",
                        "version " + version + " of the study file")
                .write(file);
    }

    @GetMapping("/settings")
    String settings(Model model) {
        model.addAttribute("catalogue", catalogue).addAttribute("defaults", catalogue.allDefaults());
        return "settings";
    }

    private static String created(Studies.Summary study, RedirectAttributes next) {
        next.addFlashAttribute("notice", "The study is created. Check its design here, then add participants.");
        return "redirect:/studies/" + study.id();
    }
}
