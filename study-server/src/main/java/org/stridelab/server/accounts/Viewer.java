package org.stridelab.server.accounts;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.web.Refusal;

/**
 * Who makes this request, as the database had them when it came in. A controller takes it as an argument, and every
 * template has it as {@code viewer}. A paired station, and anybody with no login, is a viewer who may do nothing.
 *
 * @param name the user name; empty for a station and for nobody
 * @param station the paired station whose token the request carries, or a visitor's
 * @param visitor the one participant whom a visitor's station may run
 */
public record Viewer(
        String name, Role role, Set<String> studies, Optional<UUID> station, Optional<RouteTargets.Target> visitor) {
    static final Viewer NOBODY = ofStation(Optional.empty());
    private static final String ATTRIBUTE = "viewer";

    static Viewer ofStation(Optional<UUID> station) {
        return new Viewer("", Role.ANALYST, Set.of(), station, Optional.empty());
    }

    static Viewer ofPerson(String name, Role role, Set<String> studies) {
        return new Viewer(name, role, studies, Optional.empty(), Optional.empty());
    }

    public static Viewer ofVisitor(UUID station, RouteTargets.Target participant) {
        return new Viewer("", Role.ANALYST, Set.of(), Optional.of(station), Optional.of(participant));
    }

    public static Viewer of(HttpServletRequest request) {
        return request.getAttribute(ATTRIBUTE) instanceof Viewer viewer ? viewer : NOBODY;
    }

    /** Of the request that this thread is answering. */
    public static Viewer running() {
        return RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes running
                ? of(running.getRequest())
                : NOBODY;
    }

    /** Whether this is the station in the browser of somebody who came by a study's link. */
    public boolean isVisitor() {
        return visitor.isPresent();
    }

    public boolean isAdministrator() {
        return role == Role.ADMINISTRATOR;
    }

    /** True for an administrator too. */
    public boolean isExperimenter() {
        return role != Role.ANALYST;
    }

    public boolean mayRead(String studyId) {
        return isAdministrator() || studies.contains(studyId);
    }

    public boolean mayRun(String studyId) {
        return isExperimenter() && mayRead(studyId);
    }

    /** Somebody outside the study's team is answered as if there were no such study. */
    public void requireToRun(String studyId) {
        requireToRead(studyId);
        requireExperimenter();
    }

    /** An experimenter may speak for any station, and a station only for itself. */
    public void requireToActAs(UUID claimed) {
        if (station.isPresent() && !station.get().equals(claimed)) {
            throw Refusal.forbidden("A station's token cannot speak for another station.");
        }
    }

    /** A visitor's station runs only its own participant. */
    public void requireToSpeakFor(String studyId, String code) {
        if (visitor.isPresent() && !visitor.get().equals(new RouteTargets.Target(studyId, code))) {
            throw Refusal.forbidden("A visitor's token reaches only that participant's sessions.");
        }
    }

    void requireToRead(String studyId) {
        if (!mayRead(studyId)) {
            throw Refusal.notFound("There is no study " + Wording.quote(studyId) + ".");
        }
    }

    void requireExperimenter() {
        if (!isExperimenter()) {
            throw Refusal.forbidden("This is for experimenters. An analyst reads and downloads a study's data;"
                    + " an administrator can give you another role.");
        }
    }

    void attachTo(HttpServletRequest request) {
        request.setAttribute(ATTRIBUTE, this);
    }
}
