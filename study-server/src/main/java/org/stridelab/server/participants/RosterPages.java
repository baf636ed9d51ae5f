package org.stridelab.server.participants;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.tables.Table;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** A roster's preview and its import. The file travels in the page, so the server keeps nothing of it meanwhile. */
@Controller
@RequestMapping("/studies/{id}/roster")
record RosterPages(Studies studies, Enrolments enrolments, RosterColumns columns, ParticipantListPages list) {
    /**
     * The preview's form.
     *
     * @param shownSheet the sheet whose columns the other choices are about
     */
    record Form(
            @Nullable String file,
            @Nullable String sheet,
            @Nullable String shownSheet,
            @Nullable Integer codeColumn,
            @Nullable List<RosterFile.Use> use,
            @Nullable Boolean codesAsTheyAre) {
        byte[] bytes() {
            try {
                return Base64.getUrlDecoder().decode(Objects.requireNonNullElse(file, ""));
            } catch (IllegalArgumentException e) {
                throw new BadInputException("The roster", "the file was damaged on its way; choose it again");
            }
        }

        boolean keepsSheet() {
            return Objects.equals(sheet, shownSheet);
        }

        RosterFile.Choices choices() {
            return new RosterFile.Choices(
                    Objects.requireNonNullElse(sheet, ""),
                    codeColumn == null || !keepsSheet() ? OptionalInt.empty() : OptionalInt.of(codeColumn),
                    use == null || !keepsSheet() || use.contains(null) ? List.of() : use,
                    keepsSheet() && Boolean.TRUE.equals(codesAsTheyAre));
        }
    }

    private static final int FIRST_ROWS = 100;

    @PostMapping("/preview")
    String preview(
            @PathVariable String id,
            @RequestParam String cohort,
            @RequestParam Optional<MultipartFile> roster,
            Form form,
            Reply reply)
            throws IOException {
        reply.with("protocol", studies.current(id))
                .with("cohort", Cohort.named(cohort).label());
        try {
            byte[] bytes = roster.isPresent() ? roster.get().getBytes() : form.bytes();
            RosterFile file = RosterFile.read(bytes, form.choices(), columns.settled(id));
            List<Problem> problems = problems(id, file);
            Set<Integer> troubled = problems.stream().map(Problem::line).collect(Collectors.toSet());
            reply.with("roster", file)
                    .with("notes", columns.notesOn(id, file))
                    .with("findings", problems)
                    .with("troubled", troubled)
                    .with("rows", shownRows(file.table(), troubled))
                    .with("file", Base64.getUrlEncoder().withoutPadding().encodeToString(bytes))
                    .with("uses", RosterFile.Use.values())
                    .with("codesAsTheyAre", form.choices().codesAsTheyAre());
            return "roster";
        } catch (BadInputException e) {
            return list.refused(id, cohort, "roster", e, reply);
        }
    }

    @PostMapping
    String confirm(@PathVariable String id, @RequestParam String cohort, Form form, Reply reply) throws IOException {
        try {
            if (!form.keepsSheet()) {
                throw new BadInputException("The roster", "this sheet has not been previewed");
            }
            RosterFile file = RosterFile.read(form.bytes(), form.choices(), columns.settled(id));
            return list.imported(id, cohort, file, List.of(), reply);
        } catch (BadInputException e) {
            reply.status(HttpStatus.BAD_REQUEST).with("refused", true);
            return preview(id, cohort, Optional.empty(), form, reply);
        }
    }

    /** A reloaded or bookmarked preview has lost its file. */
    @GetMapping({"", "/preview"})
    String startAgain() {
        return "redirect:/studies/{id}/participants";
    }

    /** The first ones, and every later one that has a problem. */
    private static List<Table.Row> shownRows(Table table, Set<Integer> troubled) {
        List<Table.Row> rows = new ArrayList<>();
        for (Table.Row row : table.rows()) {
            if (rows.size() < FIRST_ROWS || troubled.contains(row.line())) {
                rows.add(row);
            }
        }
        return rows;
    }

    private List<Problem> problems(String study, RosterFile file) {
        try {
            enrolments.check(study, file.roster());
            return List.of();
        } catch (BadInputException e) {
            return e.problems();
        }
    }
}
