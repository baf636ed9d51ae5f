package org.stridelab.server.backup;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.stridelab.protocols.files.BadInputException;

/** A backup under a temporary name, for its owner only. It gets its real name once it has been read back whole. */
public final class BackupDraft implements Closeable {
    private static final String PREFIX = "unfinished-backup-";

    /** A backup must not be what fills the database's disk. */
    private static final long SPARE_BYTES = 20_000_000;

    private final Path target;
    private final Path draft;
    private final FileOutputStream out;

    public BackupDraft(Path target) throws IOException {
        this.target = target;
        draft = Files.createTempFile(Objects.requireNonNull(target.getParent()), PREFIX, ".part");
        out = new FileOutputStream(draft.toFile());
    }

    static void requireRoom(Path folder, long bytes) throws IOException {
        if (Files.getFileStore(folder).getUsableSpace() < SPARE_BYTES + bytes) {
            throw new IOException("its disk has less than " + (SPARE_BYTES + bytes) / 1_000_000 + " MB free");
        }
    }

    /** Those that a kill has left. Another server may be writing one just now. */
    static void deleteOlderThan(Duration age, Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, PREFIX + "*.part")) {
                for (Path draft : drafts) {
                    if (Math.abs(System.currentTimeMillis() - draft.toFile().lastModified()) > age.toMillis()) {
                        Files.deleteIfExists(draft);
                    }
                }
            }
        }
    }

    public OutputStream out() {
        return out;
    }

    /** For a command that may be ended with Ctrl-C. */
    public void deleteOnExit() {
        draft.toFile().deleteOnExit();
    }

    /** Returns what it holds, in words. */
    public String finish(CopyOption... options) throws IOException {
        out.getFD().sync();
        out.close();
        String summary;
        try (BackupFile written = BackupFile.open(draft)) {
            summary = written.summary();
        } catch (BadInputException e) {
            throw new IOException("What was written did not pass the check (" + e.getMessage() + ").", e);
        }
        Files.move(draft, target, options);
        return summary;
    }

    @Override
    public void close() throws IOException {
        out.close();
        Files.deleteIfExists(draft);
    }
}
