package org.stridelab.server.sessions;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.LostSession;
import org.stridelab.protocols.wire.RecoveredSession;
import org.stridelab.server.accounts.Caller;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Bodies;

@RestController
@RequestMapping("/api/v1")
class SessionApi {
    record CommandRequest(
            Command.Kind kind,
            @JsonSetter(nulls = Nulls.SET) @Nullable Integer step,
            @JsonSetter(nulls = Nulls.SET) @Nullable String reason) {
        CommandRequest {
            if (kind == Command.Kind.UNKNOWN) {
                throw new IllegalArgumentException("kind must be pause, resume or stop, or else repeat or skip");
            }
            if ((kind == Command.Kind.REPEAT || kind == Command.Kind.SKIP) && step == null) {
                throw new IllegalArgumentException("a repeat or a skip needs its step, counted from 0");
            }
        }
    }

    /** As much as a journal's record holds. */
    private static final int MOST_PLAN_BYTES = 8 << 20;

    private final Interventions interventions;
    private final LostSessions lostSessions;

    SessionApi(Interventions interventions, LostSessions lostSessions) {
        this.interventions = interventions;
        this.lostSessions = lostSessions;
    }

    @PostMapping("/studies/{id}/lost-sessions")
    ResponseEntity<byte[]> takeUp(
            @PathVariable String id, @AuthenticationPrincipal Caller caller, HttpServletRequest request)
            throws IOException {
        LostSession lost = Messages.read(Bodies.read(request, MOST_PLAN_BYTES), LostSession.class);
        UUID session = lostSessions.takeUp(id, lost, caller).orElseThrow(LostSessions::erased);
        return session.equals(lost.plan().session())
                ? ResponseEntity.noContent().build()
                : Bodies.reply(HttpStatus.OK, new RecoveredSession(session));
    }

    @PostMapping("/sessions/{session}/commands")
    ResponseEntity<byte[]> command(@PathVariable UUID session, Viewer viewer, HttpServletRequest request)
            throws IOException {
        CommandRequest wish = Bodies.message(request, CommandRequest.class);
        int step = Objects.requireNonNullElse(wish.step(), 0);
        String reason = Objects.requireNonNullElse(wish.reason(), "");
        return Bodies.reply(
                HttpStatus.CREATED,
                switch (wish.kind()) {
                    case REPEAT -> interventions.repeat(session, step, reason, viewer.name());
                    case SKIP -> interventions.skip(session, step, reason, viewer.name());
                    default -> interventions.steer(session, wish.kind(), viewer.name());
                });
    }
}
