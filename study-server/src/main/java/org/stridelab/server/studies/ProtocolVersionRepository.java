package org.stridelab.server.studies;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

interface ProtocolVersionRepository extends JpaRepository<ProtocolVersion, UUID> {
    Optional<ProtocolVersion> findByStudyIdAndNumber(String studyId, int number);

    void deleteByStudyId(String studyId);

    List<SavedVersion> findByStudyIdAndNumberGreaterThanOrderByNumberDesc(String studyId, int number);
}
