package org.stridelab.runtime.station;

import java.io.DataOutput;
import java.io.IOException;

/** Every byte that a station stores passes here, so that a test can fill the disk or end the station in mid-write. */
interface Disk {
    Disk REAL = DataOutput::write;

    void write(DataOutput file, byte[] bytes) throws IOException;
}
