package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of automatic backups. They are numbered, since a clock can be set back. */
public record BackupFolder(Path path) {
    /** {@code series} is the same for the backups of one lab, from one restore to the next. */
    public record Backup(Path file, long number, Instant takenAt, String series) {}

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern NAME =
            Pattern.compile("stridelab-(\\d{6,12})-(\\d{4}-\\d\\d-\\d\\dT\\d{6}Z)-(\\w{8})\\.zip");

    public Path next(Instant time, String series) throws IOException {
        long number = list().stream().mapToLong(Backup::number).max().orElse(0) + 1;
        return path.resolve(String.format(Locale.ROOT, "stridelab-%06d-%s-%s.zip", number, TIME.format(time), series));
    }

    /** The newest first. */
    public List<Backup> list() throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> NAME.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .map(name -> new Backup(
                            path.resolve(name.group()),
                            Long.parseLong(name.group(1)),
                            TIME.parse(name.group(2), Instant::from),
                            name.group(3)))
                    .sorted(Comparator.comparing(Backup::number).reversed())
                    .toList();
        }
    }
}
