package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The disk under one life of a station, which fills up at one write and takes the station with it at another. */
final class FailingDisk extends FillableDisk {
    /**
     * Writes count from 0, and -1 is never. A write that fails leaves {@code share} of its bytes behind.
     *
     * @param fullFor how many writes fail before somebody makes room
     */
    record Fate(int fullAt, int fullFor, int killAt, double share) {}

    private final Path folder;
    private final Fate fate;
    private int writes;
    private int failedWrites;
    private volatile boolean killed;

    FailingDisk(Path folder, Fate fate) throws IOException {
        super(folder);
        this.folder = folder;
        this.fate = fate;
    }

    boolean isKilled() {
        return killed;
    }

    synchronized int failedWrites() {
        return failedWrites;
    }

    /** Where the folder is after a kill. */
    Path remains() {
        return folder.resolveSibling(folder.getFileName() + "+");
    }

    @Override
    synchronized void write(Sink file, byte[] bytes) throws IOException {
        if (killed) {
            return;
        }
        int write = writes++;
        boolean full = fate.fullAt() >= 0 && write >= fate.fullAt() && write < fate.fullAt() + fate.fullFor();
        file.write(full || write == fate.killAt() ? Arrays.copyOf(bytes, (int) (bytes.length * fate.share())) : bytes);
        if (write == fate.killAt()) {
            // One rename takes the folder from all threads at once, and files that are open get no further byte.
            killed = true;
            Files.move(folder, remains());
        } else if (full) {
            failedWrites++;
            throw new IOException("No space left on device");
        }
    }
}
