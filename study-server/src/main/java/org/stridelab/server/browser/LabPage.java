package org.stridelab.server.browser;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.web.Reply;

/** The short address at which a headset's browser becomes a lab's station. It needs no login: pairing admits it. */
@Controller
record LabPage(StationPage page) {

    private record Task(String mode, @Nullable String name) {}

    @GetMapping({"/vr", "/vr/"})
    String show(@RequestParam @Nullable String name, Reply reply) {
        try {
            return page.show(
                    reply,
                    "Station",
                    new Task("lab", name == null ? null : new StationIdentity(new UUID(0, 0), name.strip()).name()));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("name", String.valueOf(e.getMessage()));
        }
    }
}
