package org.stridelab.server.backup;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A backup whose every table has been read, and has its hash: a zip of one JSON array a row, and a manifest. */
public final class BackupFile implements Closeable {
    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .rootValueSeparator("")
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                    // As escapes, even half a surrogate pair comes back as it was.
                    .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    private static final int MAX_MANIFEST_BYTES = 1 << 20;

    private final String name;
    private final ZipFile zip;
    private final Manifest manifest;

    private BackupFile(String name, ZipFile zip) throws IOException {
        this.name = name;
        this.zip = zip;
        manifest = readManifest();
    }

    /** A file that is not a whole backup is bad input. */
    public static BackupFile open(Path file) throws IOException {
        BackupFile backup = openUnchecked(file);
        try {
            backup.check();
            return backup;
        } catch (BadInputException e) {
            backup.close();
            throw e;
        }
    }

    void check() {
        try {
            for (Manifest.Content table : manifest.tables()) {
                requireHash(rowsOf(table), table.sha256(), "the table " + table.name());
            }
            for (PluginBuilds.Build build : builds()) {
                requireHash(jarOf(build), build.sha256(), "the plug-in " + build.plugin());
            }
        } catch (IOException e) {
            throw cutShort(name);
        }
    }

    /** Reads only the list of contents. */
    static BackupFile openUnchecked(Path file) throws IOException {
        String name = file.toString();
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException(
                    name, Files.exists(file) ? "this is not a file that you may read" : "there is no such file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (!Arrays.equals(in.readNBytes(2), new byte[] {'P', 'K'})) {
                throw notABackup(name);
            }
        }
        try {
            ZipFile zip = new ZipFile(file.toFile());
            try {
                return new BackupFile(name, zip);
            } catch (IOException | RuntimeException e) {
                zip.close();
                throw e;
            }
        } catch (IOException | JacksonException | IllegalArgumentException e) {
            throw cutShort(name);
        }
    }

    /** Such as "2 studies, 24 participants and 96 attempts, as of 2027-03-29T08:00:00Z". */
    public String summary() {
        return count("study", "study", "studies") + ", " + count("participant", "participant", "participants") + " and "
                + count("attempt", "attempt", "attempts") + ", as of " + manifest.takenAt();
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    Path folder() {
        return Objects.requireNonNull(Path.of(name).toAbsolutePath().getParent());
    }

    Manifest manifest() {
        return manifest;
    }

    InputStream rowsOf(Manifest.Content table) throws IOException {
        ZipEntry entry = zip.getEntry(Manifest.entryOf(table.name()));
        if (entry == null) {
            throw damaged("it lacks the table " + table.name());
        }
        return zip.getInputStream(entry);
    }

    /** In the file's order. */
    List<PluginBuilds.Build> builds() {
        return zip.stream()
                .flatMap(entry -> PluginBuilds.Build.ofEntry(entry.getName()).stream())
                .toList();
    }

    InputStream jarOf(PluginBuilds.Build build) throws IOException {
        return zip.getInputStream(zip.getEntry(build.entry()));
    }

    BadInputException damaged(String how) {
        return new BadInputException(name, "the backup is damaged: " + how + ". Use another copy");
    }

    BadInputException tooNew(String release) {
        return new BadInputException(
                name, "a newer release of Stridelab (" + release + ") made this backup. Use that one, or a later");
    }

    static String sha256Of(InputStream in, OutputStream copy) throws IOException {
        MessageDigest digest = Sha256.digest();
        in.transferTo(new DigestOutputStream(copy, digest));
        return HexFormat.of().formatHex(digest.digest());
    }

    private void requireHash(InputStream content, String sha256, String what) throws IOException {
        try (content) {
            if (!sha256Of(content, OutputStream.nullOutputStream()).equals(sha256)) {
                throw damaged(what + " does not have its hash");
            }
        }
    }

    private Manifest readManifest() throws IOException {
        ZipEntry entry = zip.getEntry(Manifest.ENTRY);
        if (entry == null) {
            throw notABackup(name);
        }
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(MAX_MANIFEST_BYTES);
            // ZipFile does not compare checksums, and no hash covers the manifest.
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if (checksum.getValue() != entry.getCrc()) {
                throw damaged("its list of contents does not have its checksum");
            }
            JsonNode tree = JSON.readTree(bytes);
            if (tree.path("format").asInt(0) > Manifest.FORMAT) {
                throw tooNew(tree.path("release").asString(""));
            }
            return JSON.treeToValue(tree, Manifest.class);
        }
    }

    private String count(String table, String one, String many) {
        long rows = manifest.tables().stream()
                .filter(content -> content.name().equals(table))
                .mapToLong(Manifest.Content::rows)
                .sum();
        return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? one : many);
    }

    private static BadInputException cutShort(String name) {
        return new BadInputException(name, "the backup is cut short or damaged. Use another copy");
    }

    private static BadInputException notABackup(String name) {
        return new BadInputException(name, "this is not a backup; \"stridelab backup\" makes one");
    }
}
