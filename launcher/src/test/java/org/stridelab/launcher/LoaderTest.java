package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Route;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Which build of the station a browser gets. */
@ExtendWith(SharedServer.class)
class LoaderTest {

    @Test
    void aBrowserGetsTheBuildThatItCanRunOrIsToldWhichBrowsersWould(Api api) throws Exception {
        String page = "/studies/" + api.createStudy("'course': " + DesktopIT.DASH) + "/try?trial=1";
        try (Tab tab = Tab.ofAdmin(api)) {
            EmulatedHeadset.absentFrom(tab, false);
            tab.page.route(
                    "**/station.wasm",
                    route -> route.fulfill(new Route.FulfillOptions()
                            .setContentType("application/wasm")
                            .setBody("not for this browser")));
            tab.open(page);
            assertThat(tab.page.locator("html[data-build=js][data-station=running]"))
                    .isAttached();

            tab.page.route("**/station.js", Route::abort);
            tab.open(page);
            assertThat(tab.page.locator("#trouble")).containsText("Check the connection, and reload");

            tab.page.addInitScript("delete window.BigInt64Array");
            tab.open(page);
            assertThat(tab.page.locator("#trouble")).containsText("lacks 64-bit numbers. Use Meta Quest Browser");
        }
    }
}
