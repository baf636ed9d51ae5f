package org.stridelab.server.designer;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** Keeps drafts. Each person has their own, so nobody's half-made change ends up in another's version. */
@Service("drafts")
class Drafts {
    record Unfinished(String path, String title, Instant changedAt) {}

    private static final int MAX_CHARACTERS = 4 * StudyFile.MAX_BYTES;
    private static final int MAX_NEW = 50;
    /** No study's id has a colon. */
    private static final String NEW = "new:";

    private final JdbcClient jdbc;
    private final Studies studies;
    private final Versions versions;
    private final Clock clock;

    Drafts(JdbcClient jdbc, Studies studies, Versions versions, Clock clock) {
        this.versions = versions;
        this.jdbc = jdbc;
        this.studies = studies;
        this.clock = clock;
    }

    /** The stored draft, or else a version to start from: the one that a page showed, or the current one. */
    Draft ofStudy(String owner, String study, Optional<Integer> shownVersion) {
        int version = shownVersion.orElseGet(() -> studies.current(study).version());
        return find(owner, study)
                .orElseGet(() -> new Draft(owner, study, version, 0, versions.tree(study, version), ""));
    }

    Optional<Draft> ofNewStudy(String owner, UUID name) {
        return find(owner, NEW + name);
    }

    @Transactional
    Draft start(String owner, ObjectNode tree) {
        if (unfinished(owner).size() >= MAX_NEW) {
            throw Refusal.conflict(
                    "You have " + MAX_NEW + " unfinished studies, which is the limit. Discard one first.");
        }
        Draft draft = new Draft(owner, UUID.randomUUID().toString(), 0, 0, tree, "");
        store(draft);
        return draft;
    }

    /** Of a study's next version, from a file. */
    @Transactional
    void start(String owner, String study, int baseVersion, ObjectNode tree) {
        if (find(owner, study).isPresent()) {
            throw Refusal.conflict(
                    "You have a draft of this study already. Save or discard it first, under “Edit the design”.");
        }
        store(new Draft(owner, study, baseVersion, 0, tree, ""));
    }

    /** Refuses if the draft was stored by another request since it was read. */
    @Transactional
    void store(Draft draft) {
        String tree = draft.tree().toString();
        if (tree.length() > MAX_CHARACTERS) {
            throw Refusal.tooLarge("The draft would be far larger than a study file's limit of 1 MB.");
        }
        String sql = draft.isStored()
                ? "update study_draft set base_version = :base, revision = :revision + 1, tree = :tree, undo_tree = :undo,"
                        + " changed_at = :now where owner = :owner and name = :name and revision = :revision"
                : "insert into study_draft (owner, name, base_version, revision, tree, undo_tree, changed_at)"
                        + " values (:owner, :name, :base, 1, :tree, :undo, :now)";
        try {
            if (bound(sql, draft)
                            .param("base", draft.baseVersion())
                            .param("tree", tree)
                            .param("undo", draft.undo())
                            .param("now", clock.instant().atOffset(ZoneOffset.UTC))
                            .update()
                    == 0) {
                throw changedElsewhere();
            }
        } catch (DuplicateKeyException e) {
            throw changedElsewhere();
        }
    }

    @Transactional
    void discard(Draft draft) {
        String sql = "delete from study_draft where owner = :owner and name = :name and revision = :revision";
        if (bound(sql, draft).update() == 0 && draft.isStored()) {
            throw changedElsewhere();
        }
    }

    /** The drafts of studies that do not exist yet, the latest first. */
    public List<Unfinished> unfinished(String owner) {
        return jdbc.sql("select * from study_draft where owner = ? and base_version = 0 order by changed_at desc")
                .param(owner)
                .query((row, number) -> {
                    Draft draft = draftIn(row);
                    return new Unfinished(
                            draft.path(),
                            draft.title(),
                            row.getObject("changed_at", OffsetDateTime.class).toInstant());
                })
                .list();
    }

    /** Who has unsaved changes to a study. */
    public List<String> editorsOf(String study) {
        return jdbc.sql("select owner from study_draft where name = ? order by owner")
                .param(study)
                .query((row, number) -> row.getString(1))
                .list();
    }

    static Refusal changedElsewhere() {
        return Refusal.conflict(
                "This draft was changed in another window meanwhile. Check what you see here, and try again.");
    }

    private Optional<Draft> find(String owner, String name) {
        return jdbc.sql("select * from study_draft where owner = ? and name = ?")
                .params(owner, name)
                .query((row, number) -> draftIn(row))
                .optional()
                .map(this::identified);
    }

    /** A draft that release 0.1 stored is a plain file. */
    private Draft identified(Draft draft) {
        if (!draft.tree().findValues(Place.IDENTITY).isEmpty()) {
            return draft;
        }
        ObjectNode base = draft.isNew() ? Typed.object() : versions.tree(draft.name(), draft.baseVersion());
        return draft.with(draft.baseVersion(), StudyTree.of(draft.tree().toString(), base));
    }

    private JdbcClient.StatementSpec bound(String sql, Draft draft) {
        return jdbc.sql(sql)
                .param("owner", draft.owner())
                .param("name", draft.isNew() ? NEW + draft.name() : draft.name())
                .param("revision", draft.revision());
    }

    private static Draft draftIn(ResultSet row) throws SQLException {
        return new Draft(
                row.getString("owner"),
                row.getString("name").replace(NEW, ""),
                row.getInt("base_version"),
                row.getInt("revision"),
                StudyTree.withCoursesAsWorlds(StudyTree.parse(row.getString("tree"))),
                row.getString("undo_tree"));
    }
}
