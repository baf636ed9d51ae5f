package org.stridelab.browser.page;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;

/** The elements of the station's page. Whatever is put into them is text, and never markup. */
public final class Page {
    private final HTMLCanvasElement canvas = (HTMLCanvasElement) element("view");
    private final HTMLElement form = element("form");
    private final HTMLElement enter = element("enter");
    private @Nullable Runnable endVr;
    private boolean offered = true;
    private boolean inVr;

    private Page() {}

    public static Page open() {
        return new Page();
    }

    /** Waits for the browser's answer. */
    public static boolean hasHeadset() {
        return askForHeadset().await().booleanValue();
    }

    /** Sets the status line. */
    public void say(String text) {
        element("status").setTextContent(text);
    }

    /** Says over the view why nothing more will happen. */
    public void fail(String text) {
        leaveVr();
        element("trouble").setTextContent(text);
        element("trouble").setHidden(false);
        say("");
    }

    /** Leaves VR, and shows a page of the same server in place of the view. */
    public void showForm(String address) {
        leaveVr();
        form.setAttribute("src", address);
        form.setHidden(false);
        canvas.setHidden(true);
        form.focus();
    }

    /** Brings the view back, and the button that enters VR. */
    public void hideForm() {
        form.setHidden(true);
        form.removeAttribute("src");
        canvas.setHidden(false);
        canvas.focus();
        offered = true;
        showButton();
    }

    /** Ends the immersive session, and offers none until {@link #hideForm}. */
    public void leaveVr() {
        offered = false;
        showButton();
        if (endVr != null) {
            endVr.run();
        }
    }

    /** Follows the page's link back, if it has one. */
    public void goBack() {
        leaveVr();
        HTMLElement back = HTMLDocument.current().querySelector("header a");
        if (back != null) {
            back.click();
        }
    }

    /** Shows the button that enters VR. A browser allows that only while it handles the click. */
    public void offerVr(Runnable begin, Runnable end) {
        endVr = end;
        enter.addEventListener("click", event -> begin.run());
        showButton();
    }

    /** Whether VR is still wanted. It may not be by the time that the browser has entered it. */
    public boolean wantsVr() {
        return offered;
    }

    /** From the click on the button until the immersive session has ended. */
    public void setInVr(boolean entered) {
        inVr = entered;
        showButton();
    }

    HTMLCanvasElement canvas() {
        return canvas;
    }

    /** Asks for the click with which the mouse can be captured. */
    void showHint(boolean shown) {
        element("hint").setHidden(!shown);
    }

    private void showButton() {
        enter.setHidden(endVr == null || !offered || inVr);
    }

    private static HTMLElement element(String id) {
        return HTMLDocument.current().getElementById(id);
    }

    @JSBody(script = """
            return navigator.xr ? navigator.xr.isSessionSupported('immersive-vr').then(null, function() { return false; })
                : Promise.resolve(false);""")
    private static native JSPromise<JSBoolean> askForHeadset();
}
