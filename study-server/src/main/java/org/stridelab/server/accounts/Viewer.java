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
 * template has it as {@code viewer}. A paired station, and a visitor with no login, is a viewer who may do nothing.
 *
 * @param name the user name; empty for a station and for nobody
 * @param station the paired station whose token the request carries
 */
public record Viewer(String name, Role role, Set<String> studies, Optional<UUID> station) {
    static final Viewer NOBODY = ofStation(Optional.empty());
    private static final String ATTRIBUTE = "viewer";

    static Viewer ofStation(Optional<UUID> station) {
        return new Viewer("", Role.ANALYST, Set.of(), station);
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
