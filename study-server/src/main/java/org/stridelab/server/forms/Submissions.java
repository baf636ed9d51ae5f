package org.stridelab.server.forms;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.server.accounts.SessionSeal;
import org.stridelab.server.time.Ages;

/** The forms that are being worked on, and the last outcome of each page. They are in the database for all servers. */
@Component
record Submissions(JdbcClient jdbc, TransactionTemplate transaction, Ages ages) {
    /** An earlier sending of the same form. It has no outcome while a server works on it, or if that one has died. */
    record Earlier(OffsetDateTime sentAt, @Nullable Outcome outcome) {}

    /** Long enough to reload after a connection that hung. */
    private static final Duration KEPT = Duration.ofMinutes(10);

    private static final String OUTCOME = "outcome";

    Optional<Earlier> find(Submission submission) {
        return jdbc.sql("select sent_at, outcome from form_submission where sha256 = ?")
                .param(submission.sha256())
                .query((row, index) -> {
                    byte[] sealed = row.getBytes(2);
                    return new Earlier(
                            row.getObject(1, OffsetDateTime.class),
                            sealed == null
                                    ? null
                                    : (Outcome) SessionSeal.open(submission.secret(), sealed)
                                            .get(OUTCOME));
                })
                .optional();
    }

    /** False if the same form has been quicker. */
    boolean begin(Submission submission) {
        try {
            jdbc.sql("insert into form_submission (sha256, page_sha256, sent_at) values (?, ?, ?)")
                    .params(submission.sha256(), submission.pageSha256(), ages.now())
                    .update();
            return true;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    /** What the page sent before is forgotten, so that somebody who goes back to that content is not ignored. */
    void finish(Submission submission, Outcome outcome) {
        byte[] sealed = SessionSeal.seal(submission.secret(), Map.of(OUTCOME, outcome));
        transaction.executeWithoutResult(status -> {
            jdbc.sql("delete from form_submission where page_sha256 = ? and outcome is not null")
                    .param(submission.pageSha256())
                    .update();
            jdbc.sql("update form_submission set outcome = ?, sent_at = ? where sha256 = ?")
                    .params(sealed, ages.now(), submission.sha256())
                    .update();
        });
    }

    void forget(Submission submission) {
        jdbc.sql("delete from form_submission where sha256 = ?")
                .param(submission.sha256())
                .update();
    }

    /** It looks first, since an idle lab must not write. */
    @Scheduled(fixedDelay = 60_000, initialDelay = 60_000)
    void forgetOld() {
        OffsetDateTime old = ages.now().minus(KEPT);
        try {
            if (jdbc.sql("select count(*) from form_submission where sent_at < ?")
                            .param(old)
                            .query(Long.class)
                            .single()
                    > 0) {
                jdbc.sql("delete from form_submission where sent_at < ?")
                        .param(old)
                        .update();
            }
        } catch (DataAccessException e) {
            LoggerFactory.getLogger(Submissions.class).debug("Old forms are forgotten when the database is back", e);
        }
    }
}
