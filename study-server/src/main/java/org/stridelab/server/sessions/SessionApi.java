package org.stridelab.server.sessions;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.server.web.Bodies;

@RestController
@RequestMapping("/api/v1")
class SessionApi {
    record CommandRequest(Command.Kind kind) {
        CommandRequest {
            if (kind == Command.Kind.UNKNOWN) {
                throw new IllegalArgumentException("kind must be pause, resume or stop");
            }
        }
    }

    private final Sessions sessions;
    private final Heartbeats heartbeats;

    SessionApi(Sessions sessions, Heartbeats heartbeats) {
        this.sessions = sessions;
        this.heartbeats = heartbeats;
    }

    @PostMapping("/studies/{id}/sessions")
    ResponseEntity<byte[]> handOver(@PathVariable String id, HttpServletRequest request) throws IOException {
        return Bodies.reply(HttpStatus.OK, sessions.handOver(id, Bodies.message(request, SessionRequest.class)));
    }

    @PostMapping("/sessions/{session}/commands")
    ResponseEntity<byte[]> command(@PathVariable UUID session, HttpServletRequest request) throws IOException {
        return Bodies.reply(
                HttpStatus.CREATED,
                heartbeats.give(
                        session, Bodies.message(request, CommandRequest.class).kind()));
    }

    @PostMapping("/heartbeats")
    ResponseEntity<byte[]> heartbeat(HttpServletRequest request) throws IOException {
        return Bodies.reply(HttpStatus.OK, heartbeats.hear(Bodies.message(request, Heartbeat.class)));
    }
}
