package org.stridelab.server.sessions;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface SessionRepository extends JpaRepository<StudySession, UUID> {
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<StudySession> findLockedById(UUID id);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    List<StudySession> findLockedByParticipantIdOrderByNumber(UUID participantId);
}
