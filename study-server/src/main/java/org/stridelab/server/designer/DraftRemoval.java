package org.stridelab.server.designer;

import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.stridelab.server.studies.StudyRemoval;

/** Drops the drafts of a study that is removed, since another may get its id. */
@Component
record DraftRemoval(JdbcClient jdbc) {
    @EventListener
    void forget(StudyRemoval removal) {
        jdbc.sql("delete from study_draft where name = ?")
                .param(removal.study())
                .update();
    }
}
