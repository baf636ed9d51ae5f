package org.stridelab.server.stations;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.wire.Command;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.sessions.Admission;
import org.stridelab.server.sessions.Interventions;
import org.stridelab.server.sessions.SessionState;
import org.stridelab.server.sessions.SessionStates;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

/** The page of stations, and the part of a participant's page that sends their session to one. */
@Controller
record StationPages(
        PairingRequests pairingRequests,
        Stations stations,
        StationBoard board,
        PluginFit plugins,
        SessionDispatcher dispatcher,
        Interventions interventions,
        Admission admission,
        SessionStates states,
        Participants participants,
        Studies studies) {
    private static final String BACK = "redirect:/stations";

    @GetMapping("/stations")
    String list(Viewer viewer, Reply reply) {
        reply.with("stations", board.seenBy(viewer)).with("revocable", stations.revocableBy(viewer));
        return "stations";
    }

    @PostMapping("/stations")
    String approve(@RequestParam String code, Viewer viewer, Reply reply) {
        try {
            reply.notice(pairingRequests.approve(code, viewer).name() + " is paired.");
        } catch (Refusal e) {
            reply.flash("pairingRefusal", e.getMessage()).flash("code", code);
        }
        return BACK;
    }

    @PostMapping("/stations/{id}/revoke")
    String revoke(@PathVariable UUID id, Viewer viewer, Reply reply) {
        reply.notice("The token of " + stations.revoke(id, viewer).name()
                + " no longer works. The station keeps what it has recorded, and shows a new pairing code.");
        return BACK;
    }

    @PostMapping("/sessions/{session}/commands")
    String command(@PathVariable UUID session, @RequestParam Command.Kind kind, Viewer viewer, Reply reply) {
        String notice = switch (kind) {
            case PAUSE -> "The station is told to pause. Between trials, the next one will start paused.";
            case RESUME -> "The station is told to resume.";
            case STOP -> "The station is told to stop. The participant's page can resume the session later.";
            case REPEAT, SKIP -> throw new BadInputException("kind", "must be PAUSE, RESUME or STOP");
        };
        try {
            interventions.steer(session, kind, viewer.name());
            reply.notice(notice);
        } catch (Refusal e) {
            reply.flash("refusal", e.getMessage());
        }
        return BACK;
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/stations")
    String choices(@PathVariable String id, @RequestParam String code, Viewer viewer, Reply reply) {
        Protocol protocol = studies.current(id);
        Participant participant = participants.find(id, code);
        List<SessionState> sessions = states.of(participant);
        List<StationBoard.Line> lines = board.seenBy(viewer);
        Map<UUID, String> unfit = new HashMap<>();
        lines.stream()
                .filter(line -> line.state() == StationBoard.State.READY)
                .forEach(line -> unfit.put(
                        line.id(),
                        participant.cohort().admits(String.valueOf(line.inputSource()))
                                ? plugins.objection(line, protocol, participant).orElse("")
                                : "cannot run " + participant.cohort().label() + " participants."));
        String starting = sessions.isEmpty() ? "Start session" : "Start session " + (sessions.size() + 1);
        reply.with("study", id)
                .with("protocol", protocol)
                .with("participant", participant)
                .with("obstacle", admission.obstacle(protocol, participant).orElse(null))
                .with("lacksConsent", admission.lacksConsent(protocol, participant))
                .with("running", sessions.stream().anyMatch(SessionState::running))
                .with(
                        "action",
                        sessions.stream().anyMatch(session -> session.finishedAt() == null)
                                ? "Resume session"
                                : starting)
                .with("objections", unfit)
                .with("stations", lines);
        return "station-parts :: choices";
    }

    @PostMapping("/studies/{id}/participant/stations")
    String send(@PathVariable String id, @RequestParam String code, @RequestParam UUID station, Reply reply) {
        try {
            reply.query("code", dispatcher.send(station, id, code).participant());
            return "redirect:/studies/{id}/live";
        } catch (Refusal e) {
            reply.flash("refusal", e.getMessage()).query("code", code);
            return "redirect:/studies/{id}/participant";
        }
    }
}
