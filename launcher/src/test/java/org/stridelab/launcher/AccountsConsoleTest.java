package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Accounts, teams and the audit log in real Chromium. */
@ExtendWith(SharedServer.class)
class AccountsConsoleTest {
    private static final String PASSWORD = "four unrelated words here";

    @Test
    void anAdministratorLetsAnAnalystIntoAStudyAndSeesWhatSheDownloads(Api api) {
        String study = api.createStudy("'title': 'Stride length and comfort', " + Api.conditions(2));
        try (Tab admin = Tab.ofAdmin(api);
                Tab analyst = Tab.tablet(api)) {
            String given = createAccount(admin, "noor");
            analyst.logIn("Noor", "a guess");
            assertThat(analyst.page.getByLabel("User name")).hasValue("Noor");
            analyst.inspect("login-refused");
            analyst.logIn("Noor", given);
            assertThat(analyst.page.locator(".bar nav a"))
                    .hasText(new String[] {"Studies", "Settings reference", "API tokens"});
            analyst.open("/studies/" + study);
            assertThat(analyst.page.locator("main")).containsText("can add you");
            analyst.inspect("not-in-the-team");

            admin.open("/studies/" + study + "/team");
            admin.press("Leave the team");
            admin.inspect("team-empty");
            admin.page.locator("select[name=username]").selectOption("noor");
            admin.press("Add to the team");
            admin.inspect("team");

            analyst.open("/studies/" + study + "/downloads");
            assertThat(analyst.page.locator(".tabs")).not().containsText("Team");
            analyst.page.waitForDownload(
                    () -> analyst.page.locator("a[href*='/trials.csv']").first().click());
            changePassword(analyst, given);
            readLog(admin, study);

            analyst.follow("API tokens");
            analyst.page.getByLabel("What is it for?").fill("R script");
            analyst.press("Create token");
            analyst.inspect("tokens");

            // As when another tab has fetched the login form since.
            analyst.open("/login");
            analyst.page.context().clearCookies();
            analyst.page.getByLabel("User name").fill("admin");
            analyst.page.getByLabel("Password").fill(SharedServer.PASSWORD);
            analyst.press("Log in");
            assertThat(analyst.page.locator("h1")).hasText("Studies");
        }
    }

    private static String createAccount(Tab admin, String name) {
        Page page = admin.page;
        page.keyboard().press("Tab");
        page.keyboard().press("Enter");
        page.keyboard().press("Tab");
        assertThat(page.locator("main :focus")).hasCount(1);

        admin.follow("Accounts");
        page.getByLabel("User name").fill("two words");
        page.getByLabel("Analyst").check();
        admin.press("Create account");
        assertThat(page.getByLabel("User name")).isFocused();
        admin.inspect("accounts-refused");
        page.getByLabel("User name").fill(name);
        admin.press("Create account");
        assertThat(page.getByLabel("Analyst")).isChecked();
        admin.inspect("account");
        return page.locator("#secret").textContent();
    }

    private static void changePassword(Tab tab, String given) {
        tab.follow("noor");
        for (String again : new String[] {"a slip", PASSWORD}) {
            tab.page.getByLabel("Present password").fill(given);
            tab.page.getByLabel("New password").fill(PASSWORD);
            tab.page.getByLabel("The same again").fill(again);
            tab.press("Change password");
            if (!again.equals(PASSWORD)) {
                tab.inspect("own-account-refused");
            }
        }
        assertThat(tab.page.locator(".notice")).containsText("Your password is changed");
    }

    private static void readLog(Tab admin, String study) {
        Page page = admin.page;
        admin.follow("Audit log");
        admin.inspect("audit");
        page.getByLabel("User").fill("noor");
        page.getByLabel("Kind").selectOption("download");
        admin.press("Filter");
        assertThat(page.locator("tbody tr")).hasCount(1);
        assertThat(page.locator("tbody")).containsText("Downloaded the table trials");

        page.setViewportSize(768, 1024);
        admin.open("/studies/" + study + "/audit");
        admin.inspect("study-log-tablet");
        page.getByLabel("Participant").fill("nobody");
        admin.press("Filter");
        admin.inspect("study-log-empty");
    }
}
