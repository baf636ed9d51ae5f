package org.stridelab.server.stations;

import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.accounts.Viewer;

/** What an experimenter does with stations. */
@RestController
@RequestMapping("/api/v1/stations")
record StationApi(
        PairingRequests pairingRequests, Stations stations, StationBoard board, SessionDispatcher dispatcher) {
    record Approval(String code) {}

    record SendingRequest(String study, String participant) {
        SendingRequest {
            // PostgreSQL fails on such text, even in a search.
            if (study.contains("\0")) {
                throw new IllegalArgumentException("a study's id holds no control characters");
            }
        }
    }

    @GetMapping
    List<StationBoard.Line> list(Viewer viewer) {
        return board.seenBy(viewer);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    StationIdentity approve(Viewer viewer, @RequestBody Approval approval) {
        return pairingRequests.approve(approval.code(), viewer);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@PathVariable UUID id, Viewer viewer) {
        stations.revoke(id, viewer);
    }

    @PostMapping("/{id}/sessions")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Sending send(@PathVariable UUID id, Viewer viewer, @RequestBody SendingRequest wish) {
        viewer.requireToRun(wish.study());
        return dispatcher.send(id, wish.study(), wish.participant());
    }
}
