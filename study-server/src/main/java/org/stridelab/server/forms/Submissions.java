package org.stridelab.server.forms;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.stridelab.server.accounts.SessionSeal;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;

/** The forms that are being worked on, and the last outcome of each page. They are in the database for all servers. */
@Component
record Submissions(Sql sql, Ages ages) {
    /** An earlier sending of the same form. It has no outcome while a server works on it, or if that one has died. */
    record Earlier(OffsetDateTime sentAt, @Nullable Outcome outcome) {}

    /** Long enough to reload after a connection that hung. */
    private static final Duration KEPT = Duration.ofMinutes(10);

    private static final String OUTCOME = "outcome";

    Optional<Earlier> find(Submission submission) {
        return sql.find(
                row -> {
                    byte[] sealed = row.getBytes(2);
                    return new Earlier(
                            row.getObject(1, OffsetDateTime.class),
                            sealed == null
                                    ? null
                                    : (Outcome) SessionSeal.open(submission.secret(), sealed)
                                            .get(OUTCOME));
                },
                "select sent_at, outcome from form_submission where sha256 = ?",
                submission.sha256());
    }

    /** False if the same form has been quicker. */
    boolean begin(Submission submission) {
        try {
            sql.update(
                    "insert into form_submission (sha256, page_sha256, sent_at) values (?, ?, ?)",
                    submission.sha256(),
                    submission.pageSha256(),
                    ages.now());
            return true;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    /** What the page sent before is forgotten, so that somebody who goes back to that content is not ignored. */
    void finish(Submission submission, Outcome outcome) {
        byte[] sealed = SessionSeal.seal(submission.secret(), Map.of(OUTCOME, outcome));
        sql.inTransaction(() -> {
            sql.update(
                    "delete from form_submission where page_sha256 = ? and outcome is not null",
                    submission.pageSha256());
            sql.update(
                    "update form_submission set outcome = ?, sent_at = ? where sha256 = ?",
                    sealed,
                    ages.now(),
                    submission.sha256());
        });
    }

    void forget(Submission submission) {
        sql.update("delete from form_submission where sha256 = ?", submission.sha256());
    }

    /** It looks first, since an idle lab must not write. */
    @Scheduled(fixedDelay = 60_000, initialDelay = 60_000)
    void forgetOld() {
        OffsetDateTime old = ages.now().minus(KEPT);
        try {
            if (sql.exists("select 1 from form_submission where sent_at < ? limit 1", old)) {
                sql.update("delete from form_submission where sent_at < ?", old);
            }
        } catch (DataAccessException e) {
            LoggerFactory.getLogger(Submissions.class).debug("Old forms are forgotten when the database is back", e);
        }
    }
}
