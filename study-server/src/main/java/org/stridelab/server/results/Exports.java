package org.stridelab.server.results;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.ingest.ChunkStore;
import org.stridelab.server.participants.OrderNames;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** Streams a cohort's tables. */
@Service
class Exports {
    private final Studies studies;
    private final Participants participants;
    private final AttemptQuery attempts;
    private final ChunkStore chunks;
    private final Remarks remarks;

    Exports(Studies studies, Participants participants, AttemptQuery attempts, ChunkStore chunks, Remarks remarks) {
        this.studies = studies;
        this.participants = participants;
        this.attempts = attempts;
        this.chunks = chunks;
        this.remarks = remarks;
    }

    /** One cohort, or with {@code code} one participant of it. */
    CohortData data(String study, Cohort cohort, Optional<String> code) {
        int version = studies.current(study).version();
        List<Study> protocols = IntStream.rangeClosed(1, version)
                .mapToObj(number -> studies.version(study, number))
                .toList();
        List<String> factors = IntStream.rangeClosed(1, version)
                .mapToObj(back -> protocols.get(version - back))
                .flatMap(protocol -> protocol.design().factorNames().stream())
                .distinct()
                .toList();
        Optional<Participant> one = code.map(wanted -> participants.find(study, wanted));
        if (one.isPresent() && one.get().cohort() != cohort) {
            String label = one.get().cohort().label();
            throw Refusal.notFound(
                    one.get().code() + " is in the " + label + " cohort; ask with cohort=" + label + ".");
        }
        return new Stored(study, cohort, protocols, factors, one);
    }

    private final class Stored implements CohortData {
        private final String study;
        private final Cohort cohort;
        private final List<Study> protocols;
        private final List<String> factors;
        private final Optional<Participant> one;
        private @Nullable Map<String, CohortData.Standing> standings;

        Stored(String study, Cohort cohort, List<Study> protocols, List<String> factors, Optional<Participant> one) {
            this.protocols = protocols;
            this.study = study;
            this.cohort = cohort;
            this.factors = factors;
            this.one = one;
        }

        @Override
        public String study() {
            return study;
        }

        @Override
        public Cohort cohort() {
            return cohort;
        }

        @Override
        public List<String> factors() {
            return factors;
        }

        @Override
        public List<Study> protocols() {
            return protocols;
        }

        @Override
        public List<CohortData.Member> members() {
            OrderNames names = new OrderNames(studies, study);
            return enrolled().stream()
                    .map(participant -> member(participant, names))
                    .toList();
        }

        @Override
        public List<CohortData.Attempt> attempts() {
            return one
                    .map(participant -> attempts.of(study, participant))
                    .orElseGet(() -> attempts.all(study, cohort))
                    .stream()
                    .map(AttemptQuery.Row::attempt)
                    .toList();
        }

        @Override
        public List<CohortData.Form> forms() {
            return remarks.forms(study, cohort).stream()
                    .filter(form -> isWanted(form.session()))
                    .toList();
        }

        @Override
        public List<CohortData.Rating> ratings() {
            return remarks.ratings(study, cohort, attempts(), enrolled());
        }

        @Override
        public List<CohortData.Note> notes() {
            return remarks.notes(study, cohort).stream()
                    .filter(note -> isWanted(note.session()))
                    .toList();
        }

        @Override
        public CohortData.Standing standing(String participant) {
            if (standings == null) {
                standings = remarks.standings(study, enrolled());
            }
            return standings.getOrDefault(participant, CohortData.super.standing(participant));
        }

        private List<Participant> enrolled() {
            return one.map(List::of).orElseGet(() -> participants.of(study, cohort));
        }

        private boolean isWanted(CohortData.Session session) {
            return one.map(participant -> participant.code().equals(session.participant()))
                    .orElse(true);
        }

        @Override
        public List<TrialEvent> events(CohortData.Attempt attempt) {
            return chunks.events(attempt.opening().attempt());
        }

        @Override
        public void forEachChunk(CohortData.Attempt attempt, Consumer<Chunk> action) {
            chunks.forEach(attempt.opening().attempt(), record -> action.accept(record.decode()));
        }
    }

    private static CohortData.Member member(Participant participant, OrderNames names) {
        Participant.Order order = participant.order();
        return new CohortData.Member(
                participant.code(),
                participant.status().label(),
                participant.enrolledAt(),
                order == null
                        ? null
                        : new CohortData.Order(
                                names.group(order).levels(), order.assignment().row() + 1, names.conditions(order)),
                participant.withdrawalReason(),
                participant.details());
    }
}
