package org.stridelab.server.sessions;

import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.LostSession;
import org.stridelab.protocols.wire.RecoveredSession;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.BodyLimit;

@RestController
@RequestMapping("/api/v1")
record SessionApi(Interventions interventions, LostSessions lostSessions) {
    record CommandRequest(
            Command.Kind kind,
            @Nullable Integer step,
            @Nullable String reason) {
        CommandRequest {
            if ((kind == Command.Kind.REPEAT || kind == Command.Kind.SKIP) && step == null) {
                throw new IllegalArgumentException("a repeat or a skip needs its step, counted from 0");
            }
        }
    }

    /** As much as a journal's record holds. */
    private static final int MAX_PLAN_BYTES = 8 << 20;

    @PostMapping("/studies/{id}/lost-sessions")
    @BodyLimit(MAX_PLAN_BYTES)
    ResponseEntity<RecoveredSession> takeUp(@PathVariable String id, Viewer caller, @RequestBody LostSession lost) {
        UUID session = lostSessions.takeUp(id, lost, caller).orElseThrow(LostSessions::erased);
        return session.equals(lost.plan().session())
                ? ResponseEntity.noContent().build()
                : ResponseEntity.ok(new RecoveredSession(session));
    }

    @PostMapping("/sessions/{session}/commands")
    @ResponseStatus(HttpStatus.CREATED)
    Command command(@PathVariable UUID session, Viewer viewer, @RequestBody CommandRequest wish) {
        int step = Objects.requireNonNullElse(wish.step(), 0);
        String reason = Objects.requireNonNullElse(wish.reason(), "");
        return switch (wish.kind()) {
            case REPEAT -> interventions.repeat(session, step, reason, viewer.name());
            case SKIP -> interventions.skip(session, step, reason, viewer.name());
            default -> interventions.steer(session, wish.kind(), viewer.name());
        };
    }
}
