package org.stridelab.runtime.station;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;

/** A station's disk that takes nothing while a test says that it is full. */
public final class FillableDisk implements Disk {
    public volatile boolean full;

    public StationFolder open(Path folder) throws IOException {
        return StationFolder.tryOpen(this, folder).orElseThrow();
    }

    @Override
    public void write(DataOutput file, byte[] bytes) throws IOException {
        if (full) {
            throw new IOException("No space left on device");
        }
        file.write(bytes);
    }
}
