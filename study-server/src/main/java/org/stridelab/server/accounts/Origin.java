package org.stridelab.server.accounts;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.io.Serializable;
import org.springframework.web.util.WebUtils;
import org.stridelab.server.web.PrivateLinks;

/**
 * Where an attempt to log in comes from.
 *
 * @param browser the cookie that an earlier login left there, or empty text
 */
record Origin(String address, String browser) implements Serializable {
    static final String COOKIE = "STRIDELAB_BROWSER";

    static Origin of(HttpServletRequest request) {
        Cookie cookie = WebUtils.getCookie(request, COOKIE);
        return new Origin(
                request.getRemoteAddr(),
                cookie != null && PrivateLinks.isToken(cookie.getValue()) ? cookie.getValue() : "");
    }
}
