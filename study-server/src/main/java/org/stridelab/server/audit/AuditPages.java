package org.stridelab.server.audit;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    @GetMapping("/audit")
    String whole(@RequestParam Map<String, String> form, @RequestParam(defaultValue = "1") int page, Reply reply) {
        Search search = Search.of(form);
        reply.with("studies", studies.all()).with("path", "/audit").with("query", search.query());
        return show(search, page, reply);
    }

    @GetMapping("/studies/{id}/audit")
    String ofStudy(
            @PathVariable String id,
            @RequestParam Map<String, String> form,
            @RequestParam(defaultValue = "1") int page,
            Reply reply) {
        Search search = Search.of(form);
        reply.with("protocol", studies.current(id))
                .with("path", "/studies/" + id + "/audit")
                .with("query", search.within("").query());
        return show(search.within(id), page, reply);
    }

    @GetMapping("/audit.csv")
    void downloadWhole(@RequestParam Map<String, String> form, HttpServletResponse response) throws IOException {
        write(Search.of(form), true, "audit.csv", response);
    }

    @GetMapping("/studies/{id}/audit.csv")
    void downloadOfStudy(@PathVariable String id, @RequestParam Map<String, String> form, HttpServletResponse response)
            throws IOException {
        write(Search.of(form).within(studies.current(id).study().id()), false, id + "-audit.csv", response);
    }

    private String show(Search search, int page, Reply reply) {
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

    private void write(Search search, boolean withAddresses, String fileName, HttpServletResponse response)
            throws IOException {
        search.errors().forEach((field, error) -> {
            throw new BadInputException(field, error);
        });
        CsvRows rows = new CsvRows(
                Downloads.begin(
                        response,
                        "text/csv;charset=UTF-8",
                        fileName,
                        withAddresses ? "the audit log" : "the study's log"),
                true);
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
}
