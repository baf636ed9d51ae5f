package org.stridelab.server.scheduling;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import org.stridelab.server.web.Edit;

/** Where an administrator chooses the lab's time zone. */
@Controller
class ZonePages {
    private final LabTime time;

    ZonePages(LabTime time) {
        this.time = time;
    }

    @GetMapping("/schedule/zone")
    String page(Model model, HttpServletResponse response) {
        return show(new Fields(Map.of("zone", time.zone().getId())), model, response);
    }

    @PostMapping("/schedule/zone")
    String choose(
            @RequestParam Map<String, String> given,
            Model model,
            HttpServletRequest request,
            HttpServletResponse response,
            RedirectAttributes next) {
        Fields fields = new Fields(given);
        if (!LabTime.zones().contains(fields.text("zone"))) {
            fields.refuse("zone", "Choose a time zone from the list.");
            return show(fields, model, response);
        }
        time.choose(Edit.of(request, "zone", Map.of("Time zone", fields.text("zone"))));
        next.addFlashAttribute(
                "notice",
                "The lab's time zone is " + time.zone() + ", where it is now " + time.clock(time.now()) + ".");
        return "redirect:/schedule";
    }

    private static String show(Fields fields, Model model, HttpServletResponse response) {
        fields.show(model.addAttribute("zones", LabTime.zones()), response);
        return "time-zone";
    }
}
