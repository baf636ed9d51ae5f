package org.stridelab.runtime.journal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;

/** What a station keeps in its storage: its identity, its secrets and its journals. */
public record StationFiles(Storage storage) {
    static final String UPLOADED = "uploaded/";
    static final String REFUSED = "refused/";
    private static final String JOURNAL_SUFFIX = ".journal";

    /** Enough for the journal of several hours. */
    private static final long ROOM_FOR_A_SESSION = 50_000_000;

    private static final Pattern SESSION = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /** A small JSON file, if it is there. */
    public <T> Optional<T> read(String name, Class<T> type) throws IOException {
        try {
            return storage.exists(name) ? Optional.of(Messages.read(storage.readAll(name), type)) : Optional.empty();
        } catch (MalformedMessageException e) {
            throw new BadInputException(storage.locate(name), e.getMessage() + "; move the file away to start afresh");
        }
    }

    public void write(String name, Storage.Mode mode, Object message) throws IOException {
        storage.replace(name, mode, out -> out.write(Messages.toBytes(message)));
    }

    public UUID stationId() throws IOException {
        Optional<UUID> known = read("station.json", UUID.class);
        if (known.isPresent()) {
            return known.get();
        }
        UUID id = UUID.randomUUID();
        setStationId(id);
        return id;
    }

    /** For a station whose id the server has chosen. */
    public void setStationId(UUID id) throws IOException {
        write("station.json", Storage.Mode.DURABLE, id);
    }

    /** Each time that a station takes a session, it starts a journal. */
    static String newJournal(SessionPlan plan) {
        return plan.session() + "-" + UUID.randomUUID().toString().substring(0, 8) + JOURNAL_SUFFIX;
    }

    /** A journal's name without its folder, which stays the same when it is moved. */
    public static String baseName(String journal) {
        return journal.substring(journal.lastIndexOf('/') + 1);
    }

    public static Optional<UUID> sessionOf(String journal) {
        Matcher id = SESSION.matcher(baseName(journal));
        return id.lookingAt() ? Optional.of(UUID.fromString(id.group())) : Optional.empty();
    }

    /** Those that wait to be uploaded. */
    public List<String> pendingJournals() throws IOException {
        return journalsIn("");
    }

    public List<String> allJournals() throws IOException {
        return journalsIn("", UPLOADED, REFUSED);
    }

    /** Deletes the journals that the server has acknowledged in full. */
    public void discardUploaded() throws IOException {
        for (String journal : journalsIn(UPLOADED)) {
            storage.delete(journal);
        }
    }

    /** With their notes and torn copies, also from a folder that somebody has made. Whether there were any. */
    public boolean deleteJournalsOf(UUID session) throws IOException {
        boolean found = false;
        for (String entry : storage.list("")) {
            for (String name : entry.endsWith("/") ? storage.list(entry) : List.of(entry)) {
                if (baseName(name).contains(session.toString())) {
                    storage.delete(name);
                    found = true;
                }
            }
        }
        return found;
    }

    /** Why no session could be recorded here. It tries a write too, which a quota or a disk that is read-only would fail. */
    public Optional<String> lackOfRoom() {
        String advice = ". Delete or move other files on that computer.";
        try {
            long free = storage.freeBytes();
            if (free < ROOM_FOR_A_SESSION) {
                return Optional.of("Its disk has " + free / 1_000_000 + " MB free, and a session needs "
                        + ROOM_FOR_A_SESSION / 1_000_000 + " MB" + advice);
            }
            storage.replace("room", Storage.Mode.UNSYNCED, out -> out.write(new byte[8192]));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Its disk cannot be written (" + e.getMessage() + ")" + advice);
        }
    }

    private List<String> journalsIn(String... folders) throws IOException {
        List<String> journals = new ArrayList<>();
        for (String folder : folders) {
            storage.list(folder).stream()
                    .filter(name -> name.endsWith(JOURNAL_SUFFIX))
                    .forEach(journals::add);
        }
        return journals;
    }
}
