package org.stridelab.server.stations;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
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

/** The page of stations, and the part of a participant's page that sends their session to one. */
@Controller
class StationPages {
    private static final String BACK = "redirect:/stations";

    private final PairingRequests pairingRequests;
    private final Stations stations;
    private final StationBoard board;
    private final PluginFit plugins;
    private final SessionDispatcher dispatcher;
    private final Interventions interventions;
    private final Admission admission;
    private final SessionStates states;
    private final Participants participants;
    private final Studies studies;

    StationPages(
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
        this.pairingRequests = pairingRequests;
        this.stations = stations;
        this.board = board;
        this.plugins = plugins;
        this.dispatcher = dispatcher;
        this.interventions = interventions;
        this.admission = admission;
        this.states = states;
        this.participants = participants;
        this.studies = studies;
    }

    @GetMapping("/stations")
    String list(Viewer viewer, Model model) {
        model.addAttribute("stations", board.seenBy(viewer)).addAttribute("revocable", stations.revocableBy(viewer));
        return "stations";
    }

    @PostMapping("/stations")
    String approve(@RequestParam String code, Viewer viewer, RedirectAttributes next) {
        try {
            next.addFlashAttribute(
                    "notice", pairingRequests.approve(code, viewer).name() + " is paired.");
        } catch (Refusal e) {
            next.addFlashAttribute("pairingRefusal", e.getMessage()).addFlashAttribute("code", code);
        }
        return BACK;
    }

    @PostMapping("/stations/{id}/revoke")
    String revoke(@PathVariable UUID id, Viewer viewer, RedirectAttributes next) {
        next.addFlashAttribute(
                "notice",
                "The token of " + stations.revoke(id, viewer).name()
                        + " no longer works. The station keeps what it has recorded, and shows a new pairing code.");
        return BACK;
    }

    @PostMapping("/sessions/{session}/commands")
    String command(
            @PathVariable UUID session, @RequestParam Command.Kind kind, Viewer viewer, RedirectAttributes next) {
        String notice = switch (kind) {
            case PAUSE -> "The station is told to pause. Between trials, the next one will start paused.";
            case RESUME -> "The station is told to resume.";
            case STOP -> "The station is told to stop. The participant's page can resume the session later.";
            case REPEAT, SKIP -> throw new BadInputException("kind", "must be PAUSE, RESUME or STOP");
        };
        try {
            interventions.steer(session, kind, viewer.name());
            next.addFlashAttribute("notice", notice);
        } catch (Refusal e) {
            next.addFlashAttribute("refusal", e.getMessage());
        }
        return BACK;
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/stations")
    String choices(@PathVariable String id, @RequestParam String code, Viewer viewer, Model model) {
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
        model.addAttribute("study", id)
                .addAttribute("protocol", protocol)
                .addAttribute("participant", participant)
                .addAttribute(
                        "obstacle", admission.obstacle(protocol, participant).orElse(null))
                .addAttribute("lacksConsent", admission.lacksConsent(protocol, participant))
                .addAttribute("running", sessions.stream().anyMatch(SessionState::running))
                .addAttribute(
                        "action",
                        sessions.stream().anyMatch(session -> session.finishedAt() == null)
                                ? "Resume session"
                                : starting)
                .addAttribute("objections", unfit)
                .addAttribute("stations", lines);
        return "station-parts :: choices";
    }

    @PostMapping("/studies/{id}/participant/stations")
    String send(
            @PathVariable String id, @RequestParam String code, @RequestParam UUID station, RedirectAttributes next) {
        try {
            next.addAttribute("code", dispatcher.send(station, id, code).participant());
            return "redirect:/studies/{id}/live";
        } catch (Refusal e) {
            next.addFlashAttribute("refusal", e.getMessage()).addAttribute("code", code);
            return "redirect:/studies/{id}/participant";
        }
    }
}
