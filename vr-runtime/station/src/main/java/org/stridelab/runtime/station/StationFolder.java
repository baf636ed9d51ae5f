package org.stridelab.runtime.station;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;

/** A station's own folder: its identity, its secrets and its journals. One program at a time may use it. */
public final class StationFolder implements AutoCloseable {
    private static final String JOURNAL_SUFFIX = ".journal";
    /** Enough for the journal of several hours. */
    private static final long ROOM_FOR_A_SESSION = 50_000_000;

    private static final Pattern SESSION = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    /** On POSIX, closing any channel to a file frees this process's lock on it, so a held one is never opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Disk disk;
    private final Path root;
    private final FileChannel lock;

    private StationFolder(Disk disk, Path root, FileChannel lock) {
        this.disk = disk;
        this.root = root;
        this.lock = lock;
    }

    /** The folder, made if need be; empty while another station uses it. */
    public static Optional<StationFolder> tryOpen(Path folder) throws IOException {
        return tryOpen(Disk.REAL, folder);
    }

    static Optional<StationFolder> tryOpen(Disk disk, Path folder) throws IOException {
        if (Stream.iterate(folder, Objects::nonNull, Path::getParent).anyMatch(Files::isRegularFile)) {
            throw new BadInputException(folder.toString(), "a file is in the way of this folder");
        }
        Path root = Files.createDirectories(folder).toRealPath();
        FileChannel lock = null;
        if (!HELD.add(root)) {
            return Optional.empty();
        }
        boolean locked = false;
        try {
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = lock.tryLock() != null;
            return locked ? Optional.of(new StationFolder(disk, root, lock)) : Optional.empty();
        } finally {
            if (!locked) {
                HELD.remove(root);
                if (lock != null) {
                    lock.close();
                }
            }
        }
    }

    /** A small JSON file of the folder, if it is there. */
    public <T> Optional<T> read(String name, Class<T> type) throws IOException {
        Path file = root.resolve(name);
        try {
            return Files.exists(file) ? Optional.of(Messages.read(Files.readAllBytes(file), type)) : Optional.empty();
        } catch (MalformedMessageException e) {
            throw new BadInputException(file.toString(), e.getMessage() + "; move the file away to start afresh");
        }
    }

    public void write(String name, Object message) throws IOException {
        AtomicFiles.write(root.resolve(name), out -> disk.write(out, Messages.toBytes(message)));
    }

    public void delete(String name) throws IOException {
        Files.deleteIfExists(root.resolve(name));
    }

    /** Whether no journal is waiting to be uploaded. */
    public boolean isIdle() throws IOException {
        return pendingJournals().isEmpty();
    }

    /** Deletes the journals that the server has acknowledged in full. */
    public void discardUploaded() throws IOException {
        for (Path journal : journalsIn(uploaded())) {
            Files.delete(journal);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
        HELD.remove(root);
    }

    void writeForOwner(String name, Object message) throws IOException {
        AtomicFiles.writeForOwner(root.resolve(name), out -> disk.write(out, Messages.toBytes(message)));
    }

    Disk disk() {
        return disk;
    }

    UUID stationId() throws IOException {
        Optional<UUID> known = read("station.json", UUID.class);
        if (known.isPresent()) {
            return known.get();
        }
        UUID id = UUID.randomUUID();
        write("station.json", id);
        return id;
    }

    /** Each time that a station takes a session, it starts a journal. */
    Path newJournal(SessionPlan plan) {
        return root.resolve(plan.session() + "-" + UUID.randomUUID().toString().substring(0, 8) + JOURNAL_SUFFIX);
    }

    static Optional<UUID> sessionOf(Path journal) {
        Matcher id = SESSION.matcher(journal.getFileName().toString());
        return id.lookingAt() ? Optional.of(UUID.fromString(id.group())) : Optional.empty();
    }

    List<Path> pendingJournals() throws IOException {
        return journalsIn(root);
    }

    List<Path> allJournals() throws IOException {
        List<Path> all = new ArrayList<>(pendingJournals());
        all.addAll(journalsIn(uploaded()));
        all.addAll(journalsIn(refused()));
        return all;
    }

    /** With their notes and torn copies. Whether there were any. */
    boolean deleteJournalsOf(UUID session) throws IOException {
        List<Path> files;
        try (Stream<Path> found = Files.find(
                root,
                2,
                (file, about) ->
                        about.isRegularFile() && file.getFileName().toString().contains(session.toString()))) {
            files = found.toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        return !files.isEmpty();
    }

    /** Why no session could be recorded here. It tries a write too, which a quota or a disk that is read-only would fail. */
    synchronized Optional<String> lackOfRoom() {
        Path probe = root.resolve("room");
        try (RandomAccessFile file = new RandomAccessFile(probe.toFile(), "rw")) {
            long free = Files.getFileStore(root).getUsableSpace();
            if (free < ROOM_FOR_A_SESSION) {
                return Optional.of("Its disk has " + free / 1_000_000 + " MB free, and a session needs "
                        + ROOM_FOR_A_SESSION / 1_000_000 + " MB. Delete or move other files on that computer.");
            }
            file.setLength(0);
            disk.write(file, new byte[8192]);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Its disk cannot be written (" + e.getMessage()
                    + "). Delete or move other files on that computer.");
        }
    }

    Path uploaded() {
        return root.resolve("uploaded");
    }

    Path refused() {
        return root.resolve("refused");
    }

    private static List<Path> journalsIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(JOURNAL_SUFFIX))
                    .sorted()
                    .toList();
        }
    }
}
