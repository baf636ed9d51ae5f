package org.stridelab.browser.modes;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;

/** Tells a participant what stands in their session's way. The words come with the page, in the study's language. */
final class Notices {

    enum Kind {
        OTHER_TAB("data-other-tab"),
        OFFLINE("data-offline"),
        SENDING("data-sending"),
        NOT_STORED("data-not-stored");

        private final String attribute;

        Kind(String attribute) {
            this.attribute = attribute;
        }
    }

    private final HTMLElement element = HTMLDocument.current().getElementById("notice");
    private @Nullable Kind shown;

    /** Null takes it away. */
    void show(@Nullable Kind kind) {
        if (kind != shown) {
            shown = kind;
            element.setTextContent(kind == null ? "" : element.getAttribute(kind.attribute));
        }
    }
}
