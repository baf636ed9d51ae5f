package org.stridelab.server.results;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Refusal;

/** The same downloads for a script with a token and for a browser with a login. */
@Controller
class ExportRoutes {
    private static final List<String> PARAMETERS = List.of("cohort", "participant", "format");

    private final Exports exports;

    ExportRoutes(Exports exports) {
        this.exports = exports;
    }

    @GetMapping({"/api/v1/studies/{id}/export/{table}.csv", "/studies/{id}/export/{table}.csv"})
    void download(
            @PathVariable String id,
            @PathVariable String table,
            @RequestParam(defaultValue = "real") String cohort,
            @RequestParam Optional<String> participant,
            @RequestParam(defaultValue = "plain") String format,
            @RequestParam Map<String, String> given,
            HttpServletResponse response)
            throws IOException {
        // A misspelt parameter would quietly give another cohort's data.
        given.keySet().stream()
                .filter(name -> !PARAMETERS.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException(
                            Wording.quote(name), "is not a parameter; " + Wording.didYouMean(name, PARAMETERS));
                });
        ExportTable wanted = ExportTable.named(table)
                .orElseThrow(() -> Refusal.notFound("There is no table " + Wording.quote(table) + ". The tables are "
                        + Stream.of(ExportTable.values())
                                .map(ExportTable::label)
                                .collect(Collectors.joining(", ")) + "."));
        if (!format.equals("plain") && !format.equals("excel")) {
            throw new BadInputException("format", "must be plain or excel, not " + Wording.quote(format));
        }
        CohortData data = exports.data(id, Cohort.named(cohort), participant.filter(code -> !code.isEmpty()));
        String who = participant
                .map(code -> code.replaceAll("[^A-Za-z0-9_-]", ""))
                .filter(code -> !code.isEmpty())
                .map("-"::concat)
                .orElse("");
        wanted.write(
                data,
                Downloads.begin(response, "text/csv;charset=UTF-8", id + "-" + cohort + who + "-" + table + ".csv"),
                format.equals("excel"));
    }
}
