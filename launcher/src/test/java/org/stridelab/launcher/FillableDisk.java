package org.stridelab.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.stridelab.runtime.disk.FileStorage;
import org.stridelab.runtime.journal.Storage;

/** A station's disk that takes nothing while a test says that it is full. Every stored byte passes {@link #write}. */
class FillableDisk extends FileStorage {
    interface Sink {
        void write(byte[] bytes) throws IOException;
    }

    volatile boolean full;

    FillableDisk(Path folder) throws IOException {
        super(Files.createDirectories(folder));
    }

    void write(Sink file, byte[] bytes) throws IOException {
        if (full) {
            throw new IOException("No space left on device");
        }
        file.write(bytes);
    }

    @Override
    public void replace(String name, Mode mode, Content content) throws IOException {
        super.replace(
                name,
                mode,
                file -> content.writeTo(new OutputStream() {
                    @Override
                    public void write(byte[] bytes, int from, int length) throws IOException {
                        FillableDisk.this.write(file::write, Arrays.copyOfRange(bytes, from, from + length));
                    }

                    @Override
                    public void write(int one) throws IOException {
                        write(new byte[] {(byte) one});
                    }
                }));
    }

    @Override
    public Storage.Writer open(String name) throws IOException {
        Storage.Writer file = super.open(name);
        return new Storage.Writer() {
            @Override
            public void write(long at, byte[] bytes) throws IOException {
                FillableDisk.this.write(taken -> file.write(at, taken), bytes);
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
