package org.stridelab.server.scheduling;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.consent.Consents;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.sessions.Admission;
import org.stridelab.server.stations.PluginFit;
import org.stridelab.server.stations.StationBoard;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Reply;

/** Today's bookings, each with the one thing to do next. */
@Controller
record TodayPage(
        Bookings bookings,
        Scheduler scheduler,
        Studies studies,
        Participants participants,
        Admission admission,
        Consents consents,
        StationBoard board,
        PluginFit plugins,
        LabTime time) {
    enum Next {
        NOTHING,
        CONSENT,
        DECLINED,
        START,
        WATCH
    }

    /**
     * @param obstacle why the session cannot start now; empty if it can
     * @param warning what the experimenter should know before starting it
     */
    record Row(Booking booking, boolean manySessions, Next next, String obstacle, String warning) {}

    @GetMapping("/today")
    String today(Viewer viewer, Reply reply) {
        LocalDate today = time.today();
        Map<UUID, StationBoard.Line> stations =
                board.all().stream().collect(Collectors.toMap(StationBoard.Line::id, line -> line));
        Map<String, Protocol> protocols = new HashMap<>();
        List<Row> rows = bookings.during(Span.ofDays(today, today, time.zone())).stream()
                .filter(booking -> viewer.mayRun(booking.study()))
                .map(booking -> row(
                        booking,
                        protocols.computeIfAbsent(booking.study(), studies::current),
                        stations.get(booking.seat().station())))
                .toList();
        List<StationBoard.Line> busy = board.all().stream()
                .filter(station -> station.session() != null
                        && viewer.mayRun(station.session().study()))
                .toList();
        reply.with("rows", rows).with("busy", busy).with("hasStations", !stations.isEmpty());
        return "today";
    }

    private Row row(Booking booking, Protocol protocol, StationBoard.@Nullable Line station) {
        boolean many = protocol.study().sessions().count() > 1;
        if (!booking.isPending()) {
            return new Row(booking, many, booking.state() == Booking.State.RUNNING ? Next.WATCH : Next.NOTHING, "", "");
        }
        Participant participant = participants.find(booking.study(), booking.code());
        if (Scheduler.barOn(participant).isPresent()) {
            return new Row(
                    booking,
                    many,
                    Next.NOTHING,
                    booking.code() + " is " + participant.status().label() + ".",
                    "");
        }
        if (isStarting(booking, station)) {
            return new Row(booking, many, Next.WATCH, "", "");
        }
        boolean lacksConsent = admission.lacksConsent(protocol, participant);
        if (lacksConsent && consents.hasDeclined(participant)) {
            return new Row(
                    booking,
                    many,
                    Next.DECLINED,
                    booking.code() + " declined consent, so no session can start. Cancel the booking to free its time.",
                    "");
        }
        String obstacle = obstacleAt(station, protocol, participant);
        if (many) {
            obstacle = scheduler
                    .timeline(protocol.study(), participant.id())
                    .obstacleTo(booking.session())
                    .orElse(obstacle);
        }
        boolean desktop = station != null && "desktop".equals(station.inputSource());
        return new Row(
                booking,
                many,
                lacksConsent ? Next.CONSENT : Next.START,
                obstacle,
                desktop ? "desktop: no headset" : "");
    }

    private static boolean isStarting(Booking booking, StationBoard.@Nullable Line station) {
        StationBoard.Session session = station == null ? null : station.session();
        return session != null
                && session.id() == null
                && session.study().equals(booking.study())
                && session.participant().equals(booking.code());
    }

    /** Never names who a station is busy with, since that may be another team's study. */
    private String obstacleAt(StationBoard.@Nullable Line station, Protocol protocol, Participant participant) {
        if (station == null) {
            return "The station was revoked. Pair it again, or move the booking to another.";
        }
        return switch (station.state()) {
            case OFFLINE -> "The station is offline. Start Stridelab on it, or move the booking to another.";
            case STARTING, RUNNING, BUSY -> "The station is busy with another session.";
            case TROUBLE -> "The station cannot start a session: " + station.trouble();
            case READY -> {
                if (!participant.cohort().admits(String.valueOf(station.inputSource()))) {
                    yield participant.cohort() == Cohort.SIMULATED
                            ? "A simulated participant needs a station that was started with --simulated."
                            : "The station is simulated, and runs no people.";
                }
                yield plugins.objection(station, protocol, participant)
                        .map("The station "::concat)
                        .orElse("");
            }
        };
    }
}
