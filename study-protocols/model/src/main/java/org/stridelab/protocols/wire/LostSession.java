package org.stridelab.protocols.wire;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;

/**
 * How a journal starts, from which a server that was restored from an older backup can take up its session again.
 *
 * @param firstRecord the id of the journal's first step event or attempt
 * @param startedAt when the journal began, by the server's clock as far as the journal tells; null is taken as now
 */
public record LostSession(
        SessionPlan plan,
        UUID station,
        UUID firstRecord,
        @Nullable Instant startedAt) {}
