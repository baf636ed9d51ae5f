package org.stridelab.server.forms;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.support.SessionFlashMapManager;
import org.stridelab.server.accounts.BrowserSessions;

/**
 * Has a form's message shown once more. The browser drops the first click's page, which may have used the message up, or
 * may be doing so now. The copy therefore waits in an attribute that that request does not write.
 */
@Component(DispatcherServlet.FLASH_MAP_MANAGER_BEAN_NAME)
class RepeatedFlash extends SessionFlashMapManager {
    private static final String ATTRIBUTE = "repeatedFlash";

    private final BrowserSessions sessions;

    RepeatedFlash(BrowserSessions sessions) {
        this.sessions = sessions;
    }

    void repeat(Outcome outcome) {
        FlashMap flash = outcome.flash();
        if (flash != null && !flash.isEmpty()) {
            flash.startExpirationPeriod(getFlashMapTimeout());
            sessions.setAttribute(outcome.cookieAfter(), ATTRIBUTE, flash);
        }
    }

    @Override
    protected @Nullable List<FlashMap> retrieveFlashMaps(HttpServletRequest request) {
        List<FlashMap> waiting = super.retrieveFlashMaps(request);
        HttpSession session = request.getSession(false);
        if (session == null || !(session.getAttribute(ATTRIBUTE) instanceof FlashMap repeated)) {
            return waiting;
        }
        List<FlashMap> all = new ArrayList<>(waiting == null ? List.of() : waiting);
        all.remove(repeated);
        all.add(repeated);
        return all;
    }

    @Override
    protected void updateFlashMaps(List<FlashMap> waiting, HttpServletRequest request, HttpServletResponse response) {
        super.updateFlashMaps(waiting, request, response);
        request.getSession().removeAttribute(ATTRIBUTE);
    }
}
