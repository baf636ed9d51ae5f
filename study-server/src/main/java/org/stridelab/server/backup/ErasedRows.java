package org.stridelab.server.backup;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.stridelab.server.participants.BackupEraser;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.removals.Removal;
import tools.jackson.databind.node.ArrayNode;

/**
 * Reads a backup of any release as if it had been made after the erasures. A row is a participant's if its column
 * {@code participant_id}, {@code session_id} or {@code attempt_id} says so, and is dropped, unless the table has a
 * {@link BackupEraser}.
 */
final class ErasedRows {
    private record Row(List<String> columns, ArrayNode cells) implements BackupEraser.Row {
        @Override
        public String get(String column) {
            return columns.contains(column) ? cells.get(columns.indexOf(column)).asString("") : "";
        }

        @Override
        public void set(String column, @Nullable String value) {
            if (columns.contains(column)) {
                cells.set(columns.indexOf(column), value);
            }
        }
    }

    private static final List<String> OWNERS = List.of("participant_id", "session_id", "attempt_id");
    private static final Map<String, BackupEraser> ERASERS =
            SpringFactoriesLoader.loadFactories(BackupEraser.class, BackupEraser.class.getClassLoader()).stream()
                    .collect(Collectors.toMap(BackupEraser::table, eraser -> eraser));

    private final BackupFile backup;

    /** The time of the erasure, by the id of each erased participant, session and attempt. */
    private final Map<String, Instant> erased = new HashMap<>();

    private final List<BackupEraser.Person> people = new ArrayList<>();
    private final Map<String, Long> dropped = new HashMap<>();
    private final Set<String> finished = new HashSet<>();
    private boolean holdsAny;

    ErasedRows(BackupFile backup, List<Removal> removals) throws IOException {
        this.backup = backup;
        for (Removal removal : removals) {
            if (removal.kind() == Removal.Kind.ERASURE) {
                erased.put(removal.subject(), removal.at());
                removal.journals()
                        .forEach(journal -> erased.put(journal.session().toString(), removal.at()));
            }
        }
        if (!erased.isEmpty()) {
            // Somebody who came back from a journal after a restore has another id in the backups from before it.
            forEach("study_session", row -> follow(row, "id", "participant_id"));
            forEach("participant", row -> follow(row, "stands_for", "id"));
            forEach("study_session", this::noteSession);
            forEach("participant", this::notePerson);
        }
    }

    boolean holdsAny() {
        return holdsAny;
    }

    /** The tables must be read in the backup's order, in which attempts come before their chunks. */
    @SuppressWarnings("JdkObsolete")
    InputStream rowsOf(Manifest.Content table) throws IOException {
        if (!holdsAny) {
            return backup.rowsOf(table);
        }
        Iterator<InputStream> rows = linesOf(table)
                .lines()
                .<InputStream>map(
                        line -> new ByteArrayInputStream(without(table, line).getBytes(StandardCharsets.ISO_8859_1)))
                .iterator();
        return new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return rows.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return rows.next();
            }
        });
    }

    /** How many rows a table that has been read has left. */
    long countOf(Manifest.Content table) {
        return table.rows() - dropped.getOrDefault(table.name(), 0L);
    }

    private String without(Manifest.Content table, String line) {
        Row row = rowOf(table, line);
        BackupEraser eraser = ERASERS.get(table.name());
        if (eraser != null) {
            eraser.erase(row, people);
            return new String(BackupFile.JSON.writeValueAsBytes(row.cells()), StandardCharsets.ISO_8859_1) + "\n";
        }
        if (OWNERS.stream().noneMatch(owner -> erased.containsKey(row.get(owner)))) {
            return line + "\n";
        }
        if (table.name().equals("attempt")) {
            follow(row, "session_id", "id");
        }
        dropped.merge(table.name(), 1L, Long::sum);
        return "";
    }

    private void noteSession(Row row) {
        holdsAny |= follow(row, "participant_id", "id");
        if (row.get("is_last").equals("true") && !row.get("finished_at").isEmpty()) {
            finished.add(row.get("participant_id"));
        }
    }

    private void notePerson(Row row) {
        if (erased.containsKey(row.get("id"))) {
            Erasure person = new Erasure(UUID.fromString(row.get("id")), row.get("study_id"), row.get("code"));
            people.add(new BackupEraser.Person(person, erased.get(row.get("id")), finished.contains(row.get("id"))));
            holdsAny |= !row.get("left_as").equals("ERASED") || person.replaces(person.code());
        }
    }

    /** If what one column names is erased, so is what the other names. */
    private boolean follow(Row row, String from, String to) {
        Instant at = erased.get(row.get(from));
        if (at != null) {
            erased.putIfAbsent(row.get(to), at);
        }
        return at != null;
    }

    private void forEach(String name, Consumer<Row> reader) throws IOException {
        for (Manifest.Content table : backup.manifest().tables()) {
            if (table.name().equals(name)) {
                try (BufferedReader lines = linesOf(table)) {
                    lines.lines().forEach(line -> reader.accept(rowOf(table, line)));
                }
            }
        }
    }

    /** Byte for byte. The backup closes it. */
    private BufferedReader linesOf(Manifest.Content table) throws IOException {
        return new BufferedReader(new InputStreamReader(backup.rowsOf(table), StandardCharsets.ISO_8859_1));
    }

    private Row rowOf(Manifest.Content table, String line) {
        if (BackupFile.JSON.readTree(line.getBytes(StandardCharsets.ISO_8859_1)) instanceof ArrayNode cells
                && cells.size() == table.columns().size()) {
            return new Row(table.columns(), cells);
        }
        throw backup.damaged("a row cannot be read");
    }
}
