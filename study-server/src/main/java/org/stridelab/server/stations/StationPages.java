package org.stridelab.server.stations;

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
import org.stridelab.protocols.wire.Sending;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.sessions.Heartbeats;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Refusal;

/** The page of stations, and the part of a participant's page that sends their session to one. */
@Controller
class StationPages {
    private static final String BACK = "redirect:/stations";

    private final PairingRequests pairingRequests;
    private final Stations stations;
    private final StationBoard board;
    private final Sendings sendings;
    private final Heartbeats heartbeats;
    private final Participants participants;
    private final Studies studies;

    StationPages(
            PairingRequests pairingRequests,
            Stations stations,
            StationBoard board,
            Sendings sendings,
            Heartbeats heartbeats,
            Participants participants,
            Studies studies) {
        this.pairingRequests = pairingRequests;
        this.stations = stations;
        this.board = board;
        this.sendings = sendings;
        this.heartbeats = heartbeats;
        this.participants = participants;
        this.studies = studies;
    }

    @GetMapping("/stations")
    String list(Model model) {
        model.addAttribute("stations", board.all());
        return "stations";
    }

    @PostMapping("/stations")
    String approve(@RequestParam String code, RedirectAttributes next) {
        try {
            next.addFlashAttribute("notice", pairingRequests.approve(code).name() + " is paired.");
        } catch (Refusal e) {
            next.addFlashAttribute("pairingRefusal", e.getMessage()).addFlashAttribute("code", code);
        }
        return BACK;
    }

    @PostMapping("/stations/{id}/revoke")
    String revoke(@PathVariable UUID id, RedirectAttributes next) {
        next.addFlashAttribute(
                "notice",
                "The token of " + stations.revoke(id).name()
                        + " no longer works. The station keeps what it has recorded, and shows a new pairing code.");
        return BACK;
    }

    @PostMapping("/sessions/{session}/commands")
    String command(@PathVariable UUID session, @RequestParam Command.Kind kind, RedirectAttributes next) {
        String notice = switch (kind) {
            case PAUSE -> "The station is told to pause. Between trials, the next one will start paused.";
            case RESUME -> "The station is told to resume.";
            case STOP -> "The station is told to stop. The participant's page can resume the session later.";
            case REPEAT, SKIP, UNKNOWN -> throw new BadInputException("kind", "must be PAUSE, RESUME or STOP");
        };
        try {
            heartbeats.give(session, kind);
            next.addFlashAttribute("notice", notice);
        } catch (Refusal e) {
            next.addFlashAttribute("refusal", e.getMessage());
        }
        return BACK;
    }

    /** A part of the participant's page. */
    @GetMapping("/studies/{id}/participant/stations")
    String choices(@PathVariable String id, @RequestParam String code, Model model) {
        model.addAttribute("study", id)
                .addAttribute("protocol", studies.current(id))
                .addAttribute("participant", participants.find(id, code))
                .addAttribute("stations", board.all());
        return "station-parts :: choices";
    }

    @PostMapping("/studies/{id}/participant/stations")
    String send(
            @PathVariable String id, @RequestParam String code, @RequestParam UUID station, RedirectAttributes next) {
        try {
            Sending sending = sendings.send(station, id, code);
            next.addFlashAttribute("notice", "The session of " + sending.participant() + " was sent.");
            return BACK;
        } catch (Refusal e) {
            next.addFlashAttribute("refusal", e.getMessage()).addAttribute("code", code);
            return "redirect:/studies/{id}/participant";
        }
    }
}
