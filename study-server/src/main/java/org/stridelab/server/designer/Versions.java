package org.stridelab.server.designer;

import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Studies;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A study's versions as trees, in which an entry has the same identity from version to version. */
@Service
record Versions(Sql sql, Studies studies) {
    /** The identities of a version that came as a file follow from the version before it. */
    ObjectNode tree(String study, int number) {
        record Known(int number, String identities) {}
        Optional<Known> known = sql.find(Known.class, """
                select number, identities from version_identities where study_id = ? and number <= ? order by number desc limit 1
                """, study, number);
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
        String identities = JsonMapper.shared().writeValueAsString(Identities.of(Place.ofStudy(tree)));
        sql.update("""
                insert into version_identities (study_id, number, identities) values (?, ?, ?)
                """, study, number, identities);
    }
}
