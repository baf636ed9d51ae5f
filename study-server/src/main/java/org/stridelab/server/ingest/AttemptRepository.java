package org.stridelab.server.ingest;

import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

interface AttemptRepository extends JpaRepository<Attempt, UUID> {
    int countBySessionIdAndStep(UUID sessionId, int step);
}
