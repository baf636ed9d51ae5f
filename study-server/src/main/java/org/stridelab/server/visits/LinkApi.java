package org.stridelab.server.visits;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.web.Formats;

@RestController
@RequestMapping("/api/v1/studies/{id}/link")
record LinkApi(StudyLinks links, Visitors visitors, Formats formats) {

    /** What is left out stays as it is. */
    record Wish(
            @Nullable Integer places,
            @Nullable List<String> inputs,
            @Nullable Integer enrolmentsPerHour,
            @Nullable Integer abandonedAfterH,
            @Nullable String completionCode,
            @Nullable String returnAddress) {

        /** A misspelt term would otherwise leave the link open on other terms than were meant. */
        @JsonAnySetter
        @SuppressWarnings("DoNotCallSuggester") // Only Jackson calls it.
        void refuse(String key, @Nullable Object value) {
            throw new IllegalArgumentException("a link has no term " + Wording.quote(key));
        }

        LinkTerms onto(LinkTerms terms) {
            return new LinkTerms(
                    requireNonNullElse(places, terms.places()),
                    requireNonNullElse(inputs, terms.inputs()),
                    requireNonNullElse(enrolmentsPerHour, terms.enrolmentsPerHour()),
                    requireNonNullElse(abandonedAfterH, terms.abandonedAfterH()),
                    requireNonNullElse(completionCode, terms.completionCode()),
                    requireNonNullElse(returnAddress, terms.returnAddress()));
        }
    }

    record Opened(
            String url, int placesTaken, @JsonUnwrapped LinkTerms terms) {}

    @PostMapping
    Opened open(
            @PathVariable String id,
            @RequestParam(defaultValue = "real") String cohort,
            @RequestBody(required = false) @Nullable Wish wish) {
        StudyLink link = links.open(id, Cohort.named(cohort), terms -> wish == null ? terms : wish.onto(terms));
        return new Opened(formats.serverAddress() + link.path(), visitors.placesTaken(link), link.terms());
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void close(@PathVariable String id, @RequestParam(defaultValue = "real") String cohort) {
        links.close(id, Cohort.named(cohort));
    }
}
