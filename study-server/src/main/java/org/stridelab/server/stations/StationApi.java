package org.stridelab.server.stations;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Bodies;

/** What an experimenter does with stations. */
@RestController
@RequestMapping("/api/v1/stations")
class StationApi {
    record Approval(String code) {}

    record SendingRequest(String study, String participant) {
        SendingRequest {
            // PostgreSQL fails on such text, even in a search.
            if (study.contains("\0")) {
                throw new IllegalArgumentException("a study's id holds no control characters");
            }
        }
    }

    private final PairingRequests pairingRequests;
    private final Stations stations;
    private final StationBoard board;
    private final SessionDispatcher dispatcher;

    StationApi(PairingRequests pairingRequests, Stations stations, StationBoard board, SessionDispatcher dispatcher) {
        this.pairingRequests = pairingRequests;
        this.stations = stations;
        this.board = board;
        this.dispatcher = dispatcher;
    }

    @GetMapping
    ResponseEntity<byte[]> list(Viewer viewer) {
        return Bodies.reply(HttpStatus.OK, board.seenBy(viewer));
    }

    @PostMapping
    ResponseEntity<byte[]> approve(Viewer viewer, HttpServletRequest request) throws IOException {
        return Bodies.reply(
                HttpStatus.CREATED,
                pairingRequests.approve(Bodies.message(request, Approval.class).code(), viewer));
    }

    @DeleteMapping("/{id}")
    ResponseEntity<Void> revoke(@PathVariable UUID id, Viewer viewer) {
        stations.revoke(id, viewer);
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/{id}/sessions")
    ResponseEntity<byte[]> send(@PathVariable UUID id, Viewer viewer, HttpServletRequest request) throws IOException {
        SendingRequest wish = Bodies.message(request, SendingRequest.class);
        viewer.requireToRun(wish.study());
        return Bodies.reply(HttpStatus.ACCEPTED, dispatcher.send(id, wish.study(), wish.participant()));
    }
}
