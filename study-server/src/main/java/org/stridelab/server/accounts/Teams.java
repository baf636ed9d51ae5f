package org.stridelab.server.accounts;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Who is in which study's team. */
@Service
public record Teams(Accounts accounts, Sql sql, Removals removals, Audit audit) {
    /** The user names of all who may run the study: its team's first, then the other administrators'. */
    public List<String> experimentersOf(String studyId) {
        return sql.list(
                String.class,
                "select a.username from account a"
                        + " left join study_member m on m.username = a.username and m.study_id = ?"
                        + " where not a.disabled and (a.role = ? or a.role = ? and m.username is not null)"
                        + " order by case when m.username is null then 1 else 0 end, a.username",
                studyId,
                Role.ADMINISTRATOR.name(),
                Role.EXPERIMENTER.name());
    }

    /** Makes whoever sent the running request a member of a new study. One that the server makes itself has none. */
    public void admitCreator(String studyId) {
        sql.requireTransaction();
        String creator = Viewer.running().name();
        if (!creator.isEmpty()) {
            insert(studyId, creator);
        }
    }

    /** For a study that is being removed. */
    public void disband(String studyId) {
        sql.requireTransaction();
        sql.update("delete from study_member where study_id = ?", studyId);
    }

    public List<Account> membersOf(String studyId) {
        return sql.list(
                Account.class,
                "select " + Account.COLUMNS + " from account a join study_member m on m.username = a.username"
                        + " where m.study_id = ? order by a.username",
                studyId);
    }

    /** Who could join the team. */
    public List<Account> candidatesFor(String studyId) {
        List<Account> members = membersOf(studyId);
        return accounts.all().stream()
                .filter(account -> !account.disabled() && !members.contains(account))
                .toList();
    }

    /** Adding a member again changes nothing. */
    public void add(String studyId, String name) {
        sql.inTransaction(() -> {
            accounts.lock();
            Account account = accounts.get(name);
            if (account.disabled()) {
                throw Refusal.conflict("The account " + name + " is disabled.");
            }
            if (!membersOf(studyId).contains(account)) {
                insert(studyId, name);
                audit.record("Added " + name + " to the team", studyId, "");
            }
        });
    }

    /** Only an administrator can leave a team with nobody to run the study, since only they can mend that. */
    public void remove(String studyId, String name, Viewer by) {
        sql.inTransaction(() -> {
            accounts.lock();
            if (!delete(studyId, accounts.get(name))) {
                throw Refusal.conflict(name + " is not in the team.");
            }
            if (!by.isAdministrator()
                    && membersOf(studyId).stream().allMatch(left -> left.disabled() || left.role() == Role.ANALYST)) {
                throw Refusal.conflict(name + " is the team's only experimenter. Add another one first.");
            }
            audit.record("Removed " + name + " from the team", studyId, "");
        });
    }

    @EventListener
    void removeAgain(Removal removal) {
        accounts.namedBy(removal, Removal.Kind.TEAM).ifPresent(account -> delete(removal.detail(), account));
    }

    /** The ids of each account's studies. An account with none is left out. */
    Map<String, List<String>> studiesByAccount() {
        record Member(String username, String study) {}
        return sql.list(Member.class, "select username, study_id as study from study_member order by study_id").stream()
                .collect(Collectors.groupingBy(
                        Member::username, Collectors.mapping(Member::study, Collectors.toList())));
    }

    private void insert(String studyId, String name) {
        sql.update("insert into study_member (username, study_id) values (?, ?)", name, studyId);
    }

    private boolean delete(String studyId, Account account) {
        removals.add(Removal.Kind.TEAM, account.key() + " " + studyId);
        return sql.update("delete from study_member where username = ? and study_id = ?", account.name(), studyId) > 0;
    }
}
