package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Who is in which study's team. */
@Service
public class Staff {
    private static final String CREATED = Staff.class.getName() + ".created";

    private final Accounts accounts;
    private final JdbcClient jdbc;

    Staff(Accounts accounts, JdbcClient jdbc) {
        this.accounts = accounts;
        this.jdbc = jdbc;
    }

    /** The study that this request has created, if it has. */
    public static Optional<String> studyCreatedBy(HttpServletRequest request) {
        return Optional.ofNullable((String) request.getAttribute(CREATED));
    }

    /** The user names of all who may run the study: its team's first, then the other administrators'. */
    public List<String> experimentersOf(String studyId) {
        return jdbc.sql("select a.username from account a"
                        + " left join study_member m on m.username = a.username and m.study_id = ?"
                        + " where not a.disabled and (a.role = ? or a.role = ? and m.username is not null)"
                        + " order by case when m.username is null then 1 else 0 end, a.username")
                .params(studyId, Role.ADMINISTRATOR.name(), Role.EXPERIMENTER.name())
                .query((row, index) -> row.getString(1))
                .list();
    }

    /** Makes whoever sent the running request a member of a new study. One that the server makes itself has none. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void admitCreator(String studyId) {
        if (RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes running) {
            insert(studyId, Viewer.of(running.getRequest()).name());
            running.getRequest().setAttribute(CREATED, studyId);
        }
    }

    List<Account> membersOf(String studyId) {
        return jdbc.sql("select " + Account.COLUMNS + " from account a join study_member m on m.username = a.username"
                        + " where m.study_id = ? order by a.username")
                .param(studyId)
                .query(Account::from)
                .list();
    }

    /** The ids of each account's studies. An account with none is left out. */
    Map<String, List<String>> studiesByAccount() {
        Map<String, List<String>> studies = new HashMap<>();
        jdbc.sql("select username, study_id from study_member order by study_id")
                .query(row -> {
                    studies.computeIfAbsent(row.getString(1), name -> new ArrayList<>())
                            .add(row.getString(2));
                });
        return studies;
    }

    private void insert(String studyId, String name) {
        jdbc.sql("insert into study_member (username, study_id) values (?, ?)")
                .params(name, studyId)
                .update();
    }
}
