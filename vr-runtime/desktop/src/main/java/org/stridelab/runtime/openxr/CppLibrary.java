package org.stridelab.runtime.openxr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Microsoft's C++ library, of which Java for Windows brings a copy. An OpenXR runtime in Java's process gets that copy too. */
public final class CppLibrary {
    /** Code from newer compilers crashes at its first mutex with a library before this, 14.40. */
    private static final int OLDEST_SAFE = 14 << 16 | 40;
    /** Opens a Windows file's fixed version record, whose third number holds the major and the minor version. */
    private static final int VERSION_SIGNATURE = 0xFEEF04BD;

    private CppLibrary() {}

    /** What is wrong with this Java's copy, and what to do. */
    public static Optional<String> fault() {
        return fault(Path.of(System.getProperty("java.home"), "bin", "msvcp140.dll"));
    }

    static Optional<String> fault(Path library) {
        int version = Files.exists(library) ? versionOf(library) : OLDEST_SAFE;
        return version >= OLDEST_SAFE
                ? Optional.empty()
                : Optional.of(
                        library + " has version " + (version >> 16) + "." + (version & 0xFFFF)
                                + ", and OpenXR runtimes can crash with one before 14.40. Install a newer Java, or delete that file, so that Windows' own is used.");
    }

    private static int versionOf(Path library) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(library)).order(ByteOrder.LITTLE_ENDIAN);
            // The record lies among the resources, near the end. The code before them could hold the same four bytes.
            for (int at = (bytes.limit() & ~3) - 12; at >= 0; at -= 4) {
                if (bytes.getInt(at) == VERSION_SIGNATURE) {
                    return bytes.getInt(at + 8);
                }
            }
            return OLDEST_SAFE;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
