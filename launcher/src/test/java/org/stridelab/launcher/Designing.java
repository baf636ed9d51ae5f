package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import java.util.List;

/** The clicks with which a researcher designs a study by forms. */
final class Designing {
    static final String CONSENT_VERSION = "2027-01";
    static final String CONSENT = "I take part freely, and can stop at any time.";
    static final String QUESTION = "How comfortable was that lap?";

    private final Tab tab;
    private final Page page;

    Designing(Tab tab) {
        this.tab = tab;
        page = tab.page;
    }

    /**
     * Creates a study of speed (slow, medium, fast) by vignette (off, on), with consent. Each condition is one measured
     * lap on the uploaded course, and then the questionnaire "comfort" in the browser: one item, q1, from 1 to 7.
     *
     * @return its id
     */
    static String threeByTwo(Tab tab, byte[] courseFile) {
        Designing designing = new Designing(tab);
        designing.start("Speed by vignette");
        designing.uploadCourse(courseFile);
        designing.speedByVignette();
        designing.comfortQuestionnaire();
        designing.consent();
        return designing.create();
    }

    void start(String title) {
        tab.open("/new-study");
        page.getByLabel("Title").fill(title);
        page.getByLabel("Only one lap in each condition").check();
        tab.press("Start designing");
    }

    void uploadCourse(byte[] courseFile) {
        tab.press("Upload a world");
        page.getByLabel("Choose a file").setInputFiles(new FilePayload("course.json", "application/json", courseFile));
        tab.press("Read into the draft");
    }

    void speedByVignette() {
        section("Factors");
        pick(page.locator("main"), "What a new factor varies", "Top speed (arm swing)");
        press(part("Factor top_speed"), "Add level");
        assertThat(page.getByLabel("Name of level 3")).isFocused();
        Locator speed = part("Factor top_speed");
        List<String> names = List.of("slow", "medium", "fast");
        List<String> speeds = List.of("6", "8,5", "11");
        for (int level = 1; level <= 3; level++) {
            field(speed, "Name of level " + level).fill(names.get(level - 1));
            field(speed, "Top speed (arm swing) of level " + level).fill(speeds.get(level - 1));
        }
        field(speed, "Name").fill("speed");
        pick(page.locator("main"), "What a new factor varies", "Vignette");
        assertThat(field(part("Factor vignette"), "Name of level 2")).hasValue("on");
    }

    void comfortQuestionnaire() {
        section("Questionnaires");
        tab.press("Add your own questionnaire");
        Locator main = page.locator("main");
        field(main, "Title").fill("Comfort");
        field(main, "Id").fill("comfort");
        field(main, "Question").fill(QUESTION);
        field(main, "Labels").fill("not at all | fully");
        section("Procedure");
        addStep("in each condition", "Comfort");
        field(part("In each condition"), "Place").selectOption("browser");
    }

    void consent() {
        section("Consent and sickness");
        tab.press("Ask for consent");
        page.getByLabel("Consent version").fill(CONSENT_VERSION);
        page.getByLabel("Consent text").fill(CONSENT);
    }

    String create() {
        section("Preview and save");
        tab.press("Create study");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("The study is created");
        return page.url().substring(page.url().lastIndexOf('/') + 1);
    }

    void section(String title) {
        press(page.getByLabel("Sections of the draft"), title);
    }

    /** @param where such as "between conditions" */
    void addStep(String where, String step) {
        pick(page.locator("main"), "A new step " + where, step);
    }

    /** Chooses from a list, and presses the button beside it. */
    void pick(Locator within, String list, String option) {
        Locator select = field(within, list);
        select.selectOption(new SelectOption().setLabel(option));
        select.locator("+ button").click();
        page.waitForLoadState();
    }

    void press(Locator within, String button) {
        within.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(button))
                .click();
        page.waitForLoadState();
    }

    Locator part(String title) {
        return page.getByRole(
                AriaRole.GROUP, new Page.GetByRoleOptions().setName(title).setExact(true));
    }

    static Locator field(Locator within, String label) {
        return within.getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }
}
