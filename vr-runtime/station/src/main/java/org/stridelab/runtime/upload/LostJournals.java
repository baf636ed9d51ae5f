package org.stridelab.runtime.upload;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.journal.StationFiles;
import org.stridelab.runtime.journal.Storage;

/**
 * After a restore of the server, finds the journals that it lacks and sends them again. The list is kept in the folder,
 * so that it outlasts a restart. Only the uploader's thread sends.
 */
public final class LostJournals {
    /** The last restore that this station has heard of, and the journals that may not be on the server since. */
    record State(String restore, List<String> journals) {}

    private static final String FILE = "restore.json";
    private static final long FIRST_PAUSE_NANOS = 2_000_000_000L;
    private static final long LONGEST_PAUSE_NANOS = 60_000_000_000L;

    private final StationFiles files;
    private final ServerClient server;
    private final Consumer<String> notices;
    private final Set<String> lacking = new HashSet<>();
    private final Set<String> said = new HashSet<>();
    private volatile State state;
    private volatile String heard;
    private volatile String caughtUpWith;
    private volatile List<String> failures = List.of();
    private volatile long dueAtNanos = System.nanoTime();
    private long pauseNanos = FIRST_PAUSE_NANOS;

    public LostJournals(StationFiles files, ServerClient server, Consumer<String> notices) throws IOException {
        this.files = files;
        this.server = server;
        this.notices = notices;
        state = files.read(FILE, State.class).orElse(new State(Receipt.NO_RESTORE, List.of()));
        heard = state.restore();
        caughtUpWith = state.journals().isEmpty() ? heard : "";
    }

    /** What the server says of its last restore. */
    public void hear(@Nullable String restore) {
        if (restore != null) {
            heard = restore;
        }
    }

    /** Whether the server has been offered all that it lacks. Until then, it cannot know whose session is whose. */
    public boolean isCaughtUp() {
        return caughtUpWith.equals(heard);
    }

    /** What an upload names, so that it is turned away after a restore that has not been dealt with. */
    String restore() {
        return state.restore();
    }

    /** A sentence for each journal that the server did not take at the last try. */
    List<String> failures() {
        return failures;
    }

    void hurry() {
        dueAtNanos = System.nanoTime();
    }

    /** A session that was taken just before a restore has its journal only afterwards. */
    void add(String journal) {
        if (!state.restore().equals(Receipt.NO_RESTORE) && !state.journals().contains(StationFiles.baseName(journal))) {
            lacking.add(StationFiles.baseName(journal));
            hurry();
            keep(new State(
                    state.restore(),
                    Stream.concat(state.journals().stream(), Stream.of(StationFiles.baseName(journal)))
                            .toList()));
        }
    }

    boolean isDue() {
        return !isCaughtUp() || (!state.journals().isEmpty() && System.nanoTime() - dueAtNanos >= 0);
    }

    /** Returns the journals that the server now has, with their lengths. {@code written} has those that still grow. */
    Map<String, Long> send(Map<String, Long> written) throws IOException, InterruptedException {
        String restore = heard;
        List<String> all = files.allJournals();
        if (!restore.equals(state.restore())) {
            lacking.clear();
            pauseNanos = FIRST_PAUSE_NANOS;
            keep(new State(restore, all.stream().map(StationFiles::baseName).toList()));
        }
        Resender resender = new Resender(
                files.storage(),
                server,
                restore,
                this::sayOnce,
                plan -> sayOnce("The server was restored from a backup, and has been sent what it lacked of "
                        + plan.participant() + " in " + plan.study() + "."));
        Map<String, Long> journals = new HashMap<>();
        for (String journal : all) {
            long length = written.getOrDefault(journal, files.storage().size(journal));
            if (state.journals().contains(StationFiles.baseName(journal))
                    && (lacking.contains(StationFiles.baseName(journal)) || !resender.isOnServer(journal, length))) {
                lacking.add(StationFiles.baseName(journal));
                journals.put(journal, length);
            }
        }
        Map<String, String> failed = resender.send(journals);
        keep(new State(
                restore, failed.keySet().stream().map(StationFiles::baseName).toList()));
        failures = List.copyOf(failed.values());
        caughtUpWith = restore;
        dueAtNanos = System.nanoTime() + pauseNanos;
        pauseNanos = Math.min(LONGEST_PAUSE_NANOS, 2 * pauseNanos);
        journals.keySet().removeAll(failed.keySet());
        return journals;
    }

    /** If it cannot be written, the next start merely looks through the journals again. */
    private void keep(State next) {
        try {
            if (!next.equals(state)) {
                files.write(FILE, Storage.Mode.DURABLE, next);
            }
        } catch (IOException e) {
            sayOnce("The list of journals to send again cannot be written: " + e.getMessage());
        }
        state = next;
    }

    private void sayOnce(String notice) {
        if (said.add(notice)) {
            notices.accept(notice);
        }
    }
}
