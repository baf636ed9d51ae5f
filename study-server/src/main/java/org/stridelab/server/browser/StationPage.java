package org.stridelab.server.browser;

import org.springframework.stereotype.Component;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.server.web.ContentPolicy;
import org.stridelab.server.web.Reply;

/** The page that loads the browser station. */
@Component
public record StationPage() {
    /**
     * Returns the template for a route to return. The reply's "language" is that of the page's own words, or else English.
     *
     * @param task a record that tells the station what to do, and whose {@code mode} says which kind it is
     */
    public String show(Reply reply, String title, Object task) {
        ContentPolicy.STATION.applyTo(reply.response());
        reply.values().putIfAbsent("language", Language.ENGLISH);
        reply.with("title", title).with("station", Messages.toText(task));
        return "station-page";
    }
}
