package org.stridelab.server.studies;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface StudyRepository extends JpaRepository<StudyEntry, String> {
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<StudyEntry> findLockedById(String id);

    List<StudyEntry> findAllByOrderByCreatedAtDesc();
}
