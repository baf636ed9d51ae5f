package org.stridelab.server.designer;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import tools.jackson.databind.node.ObjectNode;

/** Works a tree's forms as a page does, without a server. */
final class Editing {
    final ObjectNode tree;
    private final Catalogue catalogue;

    Editing(ObjectNode tree, Catalogue catalogue) {
        this.tree = tree;
        this.catalogue = catalogue;
    }

    /** Of a study with these members, in single quotes. */
    static Editing of(String members) {
        return new Editing(
                StudyTree.of(("{'format': 1, 'id': 's'" + (members.isEmpty() ? "" : ", ") + members + "}")
                        .replace('\'', '"')),
                Catalogue.builtIn());
    }

    static Editing of(Study study) {
        return new Editing(StudyTree.of(study.text()), study.catalogue());
    }

    static Study everyKey() throws IOException {
        return StudyFile.read(
                "every key", Files.readAllBytes(Path.of("src/test/resources/every-key.json")), Catalogue.builtIn());
    }

    Editing copy() {
        return new Editing(tree.deepCopy(), catalogue);
    }

    FormSource sheet() {
        return FormSource.of(tree, catalogue);
    }

    Stream<Group> forms() {
        return Stream.of(Section.values()).map(section -> section.form(sheet()));
    }

    Control control(String name) {
        return forms().flatMap(Group::allControls)
                .filter(control -> control.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    Editing type(String name, String text) {
        control(name).take(text);
        return this;
    }

    Editing press(String button, String choice) {
        forms().flatMap(form -> form.action(button).stream())
                .findFirst()
                .orElseThrow()
                .run()
                .apply(choice);
        return this;
    }

    String file() {
        return new String(StudyTree.file(tree), StandardCharsets.UTF_8);
    }

    Study read() {
        return StudyFile.read("draft", StudyTree.file(tree), catalogue);
    }

    List<Change> changesSince(Editing before) {
        return Difference.between(before.sheet(), sheet()).values().stream()
                .flatMap(List::stream)
                .toList();
    }
}
