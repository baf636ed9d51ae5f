package org.stridelab.server.designer;

import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.stridelab.server.studies.Studies;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A study's versions as trees, in which an entry has the same identity from version to version. */
@Service
record Versions(JdbcClient jdbc, Studies studies) {
    /** The identities of a version that came as a file follow from the version before it. */
    ObjectNode tree(String study, int number) {
        record Known(int number, String identities) {}
        Optional<Known> known = jdbc.sql(
                        "select number, identities from version_identities where study_id = ? and number <= ? order by number desc limit 1")
                .params(study, number)
                .query((row, index) -> new Known(row.getInt(1), row.getString(2)))
                .optional();
        int first = known.map(Known::number).orElse(1);
        String file = studies.file(study, first);
        ObjectNode tree = known.map(saved -> StudyTree.of(
                        file,
                        JsonMapper.shared().readValue(saved.identities(), new TypeReference<Map<String, String>>() {})))
                .orElseGet(() -> StudyTree.of(file));
        for (int later = first + 1; later <= number; later++) {
            tree = StudyTree.of(studies.file(study, later), tree, "v" + later + "_");
        }
        return tree;
    }

    FormSource sheet(String study, int number) {
        return FormSource.of(tree(study, number), studies.version(study, number).catalogue());
    }

    /** Notes that this version's file was written from this tree. */
    void remember(String study, int number, ObjectNode tree) {
        jdbc.sql("insert into version_identities (study_id, number, identities) values (?, ?, ?)")
                .params(study, number, JsonMapper.shared().writeValueAsString(Identities.of(Place.ofStudy(tree))))
                .update();
    }
}
