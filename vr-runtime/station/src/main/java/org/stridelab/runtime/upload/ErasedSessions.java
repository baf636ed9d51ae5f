package org.stridelab.runtime.upload;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.stridelab.runtime.journal.Backlog;
import org.stridelab.runtime.journal.StationFiles;

/** The sessions of participants whom the server has erased. The heartbeat hears of them, and the uploader's thread deletes their journals. */
public final class ErasedSessions {
    private final Set<UUID> known = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private final Set<UUID> due = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private final Set<UUID> deleted = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private final Set<UUID> failed = new HashSet<>();

    private final StationFiles files;
    private final Consumer<String> notices;

    public ErasedSessions(StationFiles files, Consumer<String> notices) {
        this.files = files;
        this.notices = notices;
    }

    /** {@code told} is what the heartbeat said was deleted. Returns whether any of {@code erased} is news. */
    public boolean hear(List<UUID> erased, List<UUID> told) {
        told.forEach(deleted::remove);
        boolean isNews = known.addAll(erased);
        due.addAll(erased);
        return isNews;
    }

    public boolean has(UUID session) {
        return known.contains(session);
    }

    /** What the server has yet to be told. */
    public List<UUID> deleted() {
        return List.copyOf(deleted);
    }

    /** Deletes the journals that are no longer written to, and returns the backlogs that went with them. */
    List<Backlog> delete(List<Backlog> backlogs) {
        // A session that was taken just before the erasure has its journal only afterwards.
        backlogs.stream().map(Backlog::session).filter(this::has).forEach(due::add);
        List<Backlog> gone = new ArrayList<>();
        for (UUID session : due) {
            List<Backlog> own = backlogs.stream()
                    .filter(backlog -> backlog.session().equals(session))
                    .toList();
            if (own.stream().allMatch(Backlog::isClosed)) {
                gone.addAll(own);
                delete(session);
            }
        }
        return gone;
    }

    private void delete(UUID session) {
        try {
            if (files.deleteJournalsOf(session)) {
                notices.accept("A participant was erased, so their journals are deleted here too.");
            }
            due.remove(session);
            deleted.add(session);
        } catch (IOException e) {
            if (failed.add(session)) {
                notices.accept("A journal of an erased participant cannot be deleted: " + e.getMessage());
            }
        }
    }
}
