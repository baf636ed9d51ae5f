package org.stridelab.server.stations;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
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
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.server.accounts.RouteTargets;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.ErasedJournals;
import org.stridelab.server.sessions.Heartbeats;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.visits.Visits;
import org.stridelab.server.web.JsonReplies;

/** What an experimenter does with stations, and the routes that stations call, other than uploads. */
@RestController
@RequestMapping("/api/v1")
record StationApi(
        PairingRequests pairingRequests,
        Stations stations,
        StationBoard board,
        SessionDispatcher dispatcher,
        Sessions sessions,
        Visits visits,
        Heartbeats heartbeats,
        ErasedJournals erased,
        RouteTargets targets) {
    record Approval(String code) {}

    record SendingRequest(String study, String participant) {
        SendingRequest {
            // PostgreSQL fails on such text, even in a search.
            if (study.contains("\0")) {
                throw new IllegalArgumentException("a study's id holds no control characters");
            }
        }
    }

    @GetMapping("/stations")
    List<StationBoard.Line> list(Viewer viewer) {
        return board.seenBy(viewer);
    }

    @PostMapping("/stations")
    @ResponseStatus(HttpStatus.CREATED)
    StationIdentity approve(Viewer viewer, @RequestBody Approval approval) {
        return pairingRequests.approve(approval.code(), viewer);
    }

    @DeleteMapping("/stations/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@PathVariable UUID id, Viewer viewer) {
        stations.revoke(id, viewer);
    }

    @PostMapping("/stations/{id}/sessions")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Sending send(@PathVariable UUID id, Viewer viewer, @RequestBody SendingRequest wish) {
        viewer.requireToRun(wish.study());
        return dispatcher.send(id, wish.study(), wish.participant());
    }

    @PostMapping("/pairing-requests")
    PairingReply askToPair(@RequestBody PairingRequest wish, HttpServletRequest request) {
        return pairingRequests.ask(wish, request.getRemoteAddr());
    }

    /** With an administrator's token, a station needs no pairing. */
    @PostMapping("/studies/{id}/sessions")
    Handover handOver(@PathVariable String id, Viewer caller, @RequestBody SessionRequest wish) {
        caller.requireToActAs(wish.station().id());
        caller.requireToSpeakFor(id, wish.participant());
        if (caller.isVisitor()) {
            return visits.take(id, wish);
        }
        return caller.station().isPresent() ? dispatcher.take(id, wish) : sessions.handOver(id, wish);
    }

    @PostMapping("/heartbeats")
    void heartbeat(Viewer caller, @RequestBody Heartbeat heartbeat, HttpServletResponse response) throws IOException {
        caller.requireToActAs(heartbeat.station().id());
        targets.requireToReach(caller, heartbeat.session());
        HeartbeatReply reply = caller.station().isPresent() && !caller.isVisitor()
                ? hearPaired(heartbeat)
                : heartbeats.hear(heartbeat);
        // Only a station itself can say what it has deleted, unless it is one that is not paired.
        boolean isItself = caller.station().isPresent()
                || heartbeat.deleted().isEmpty()
                || !stations.isKnown(heartbeat.station().id());
        JsonReplies.message(
                response,
                reply.withErased(erased.dueAt(heartbeat.station().id(), isItself ? heartbeat.deleted() : List.of())));
    }

    private HeartbeatReply hearPaired(Heartbeat heartbeat) {
        HeartbeatReply reply = heartbeats.hear(heartbeat);
        StationReport report = heartbeat.report();
        if (report == null) {
            return reply;
        }
        stations.hear(heartbeat, report);
        return dispatcher
                .offer(heartbeat.station().id(), report)
                .map(reply::with)
                .orElse(reply);
    }
}
