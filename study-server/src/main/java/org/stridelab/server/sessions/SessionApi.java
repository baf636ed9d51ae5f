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
import org.stridelab.server.web.Bodies;

@RestController
@RequestMapping("/api/v1")
class SessionApi {
    record CommandRequest(Command.Kind kind) {
        CommandRequest {
            if (kind != Command.Kind.PAUSE && kind != Command.Kind.RESUME && kind != Command.Kind.STOP) {
                throw new IllegalArgumentException("kind must be pause, resume or stop");
            }
        }
    }

    private final Heartbeats heartbeats;

    SessionApi(Heartbeats heartbeats) {
        this.heartbeats = heartbeats;
    }

    @PostMapping("/sessions/{session}/commands")
    ResponseEntity<byte[]> command(@PathVariable UUID session, HttpServletRequest request) throws IOException {
        return Bodies.reply(
                HttpStatus.CREATED,
                heartbeats.give(
                        session, Bodies.message(request, CommandRequest.class).kind()));
    }
}
