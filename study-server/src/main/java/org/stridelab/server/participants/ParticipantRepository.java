package org.stridelab.server.participants;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface ParticipantRepository extends JpaRepository<ParticipantEntry, UUID> {
    record Count(String study, String cohort, long participants) {}

    Optional<ParticipantEntry> findByStudyIdAndCodeKey(String studyId, String codeKey);

    List<ParticipantEntry> findByStudyIdAndCohortOrderByNumber(String studyId, String cohort);

    boolean existsByStudyIdAndCohortAndAssignedVersionIsNotNull(String studyId, String cohort);

    List<ParticipantEntry> findByStudyIdAndCohortAndAssignedVersionGreaterThanEqual(
            String studyId, String cohort, int version);

    @Query("select p.code from ParticipantEntry p where p.studyId = :study")
    List<String> codes(String study);

    @Query("select coalesce(max(p.number), 0) from ParticipantEntry p where p.studyId = :study and p.cohort = :cohort")
    int lastNumber(String study, String cohort);

    @Query("select p.studyId, p.cohort, count(p) from ParticipantEntry p group by p.studyId, p.cohort")
    List<Count> counts();

    boolean existsByStudyId(String studyId);

    List<ParticipantEntry> findByStudyIdAndStandsForOrderByNumber(String studyId, UUID participant);
}
