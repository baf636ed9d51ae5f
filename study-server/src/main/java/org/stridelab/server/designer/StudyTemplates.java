package org.stridelab.server.designer;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.study.StudyFormat;

/** The study files from which a draft can start. They have no id. */
@Component
public final class StudyTemplates {
    public record Template(String name, String title, String description, String file) {}

    private static final List<String> NAMES = List.of(
            "target-course",
            "triangle-completion",
            "search",
            "chase-with-n-back",
            "detection-thresholds",
            "staircases");

    /** In the order in which they are offered. */
    public List<Template> all() {
        return NAMES.stream().map(StudyTemplates::read).toList();
    }

    Optional<Template> find(String name) {
        return Optional.of(name).filter(NAMES::contains).map(StudyTemplates::read);
    }

    private static Template read(String name) {
        String file =
                new String(Bundled.bytes(StudyTemplates.class, "templates/" + name + ".json"), StandardCharsets.UTF_8);
        Place study = Place.ofStudy(StudyTree.parse(file));
        return new Template(
                name,
                study.get(StudyFormat.TITLE).text(),
                study.get(StudyFormat.DESCRIPTION).text(),
                file);
    }
}
