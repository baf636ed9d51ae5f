package org.stridelab.server.audit;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.LabZone;
import org.stridelab.server.web.Reply;

/** The whole log for administrators, and a study's part of it for its experimenters, who see no addresses. */
@Controller
record AuditPages(AuditLog log, Studies studies, LabZone lab) {
    private static final int PAGE_SIZE = 50;

    @GetMapping({"/audit", "/studies/{id}/audit"})
    String show(
            @PathVariable Optional<String> id,
            @RequestParam Map<String, String> form,
            @RequestParam(defaultValue = "1") int page,
            Reply reply) {
        Search search = searchIn(id, form);
        if (id.isPresent()) {
            reply.with("protocol", studies.current(id.get()))
                    .with("path", "/studies/" + id.get() + "/audit")
                    .with("query", search.within("").query());
        } else {
            reply.with("studies", studies.all()).with("path", "/audit").with("query", search.query());
        }
        Map<String, String> errors = search.errors();
        reply.with("search", search).with("kinds", Entry.Kind.values()).with("errors", errors);
        if (!errors.isEmpty()) {
            reply.status(HttpStatus.BAD_REQUEST);
            return "audit";
        }
        long count = log.count(search, lab.zone());
        long pages = Math.max(1, (count + PAGE_SIZE - 1) / PAGE_SIZE);
        long shown = Math.max(1, Math.min(pages, page));
        reply.with("entries", log.page(search, lab.zone(), (shown - 1) * PAGE_SIZE, PAGE_SIZE))
                .with("count", count)
                .with("page", shown)
                .with("pages", pages);
        return "audit";
    }

    @GetMapping({"/audit.csv", "/studies/{id}/audit.csv"})
    void download(
            @PathVariable Optional<String> id, @RequestParam Map<String, String> form, HttpServletResponse response)
            throws IOException {
        Search search = searchIn(id, form);
        boolean withAddresses = id.isEmpty();
        String fileName = id.map(study -> study + "-audit.csv").orElse("audit.csv");
        search.errors().forEach((field, error) -> {
            throw new BadInputException(field, error);
        });
        String what = id.isEmpty() ? "the audit log" : "the study's log";
        CsvRows rows = new CsvRows(Downloads.begin(response, "text/csv;charset=UTF-8", fileName, what), true);
        List<String> columns =
                new ArrayList<>(List.of("at_utc", "kind", "user", "via", "what", "study", "participant"));
        if (withAddresses) {
            columns.add("address");
        }
        rows.row(columns);
        log.forEach(search, lab.zone(), entry -> {
            rows.text(entry.at().truncatedTo(ChronoUnit.SECONDS).toString())
                    .text(entry.kind().label())
                    .text(entry.username())
                    .text(entry.via().label())
                    .text(entry.what())
                    .text(entry.study())
                    .text(entry.participant());
            if (withAddresses) {
                rows.text(entry.address());
            }
            rows.endRow();
        });
        rows.finish();
    }

    private Search searchIn(Optional<String> study, Map<String, String> form) {
        Search search = Search.of(form);
        return study.map(id -> search.within(studies.summary(id).id())).orElse(search);
    }
}
