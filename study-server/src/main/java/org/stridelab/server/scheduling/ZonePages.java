package org.stridelab.server.scheduling;

import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.server.web.Reply;

/** Where an administrator chooses the lab's time zone. */
@Controller
record ZonePages(LabTime time) {
    @GetMapping("/schedule/zone")
    String page(Reply reply) {
        return show(new Fields(Map.of("zone", time.zone().getId())), reply);
    }

    @PostMapping("/schedule/zone")
    String choose(@RequestParam Map<String, String> given, Reply reply) {
        Fields fields = new Fields(given);
        if (!LabTime.zones().contains(fields.text("zone"))) {
            fields.refuse("zone", "Choose a time zone from the list.");
            return show(fields, reply);
        }
        time.choose(reply.edit("zone", Map.of("Time zone", fields.text("zone"))));
        reply.notice("The lab's time zone is " + time.zone() + ", where it is now " + time.clock(time.now()) + ".");
        return "redirect:/schedule";
    }

    private static String show(Fields fields, Reply reply) {
        fields.show(reply.with("zones", LabTime.zones()));
        return "time-zone";
    }
}
