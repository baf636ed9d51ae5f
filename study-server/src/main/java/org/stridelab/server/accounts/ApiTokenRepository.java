package org.stridelab.server.accounts;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

interface ApiTokenRepository extends JpaRepository<ApiToken, UUID> {
    Optional<ApiToken> findBySha256AndRevokedAtIsNull(String sha256);

    List<ApiToken> findByUsernameOrderByCreatedAtDesc(String username);
}
