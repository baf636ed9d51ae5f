package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.launcher.Designing.field;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Consent;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** The design forms in real Chromium. */
@ExtendWith(SharedServer.class)
class DesignerConsoleTest {
    private static final String COURSE =
            "{'format': 1, 'name': 'hook',\n'road': [{'type': 'straight', 'lengthM': 40},\n"
                    + "{'type': 'bend', 'turn': 'left', 'radiusM': 20}],\n'banners': [{'alongM': 8}, {'alongM': 60}]}";

    @Test
    void aResearcherBuildsAWorldAndATrialOfTargetsInIt(Api api) {
        try (Tab tab = Tab.ofAdmin(api)) {
            Locator main = tab.page.locator("main");
            Designing designing = new Designing(tab);
            designing.start("Targets in a room");
            designing.section("Worlds");
            designing.pick(
                    main, "Start a world from", "a copy of room (a floor of 10 by 10 m within its walls, 7 solids)");
            designing.press(designing.part("Solids"), "Add cylinder");
            List.of("x", "z", "Radius", "Height")
                    .forEach(label -> Designing.field(main.locator(".folded-row details[open]"), label)
                            .fill("1,5"));
            tab.press("Keep and show");
            assertThat(main.locator(".map > svg")).hasAccessibleName(Pattern.compile("my-room.* 8 solids"));
            main.getByText("Cylinder “solid 8”").click();
            tab.inspect("worlds");

            designing.section("Procedure");
            Designing.field(main, "World").selectOption(new SelectOption().setLabel("my-room"));
            designing.pick(main, "The task of a new phase", "Lap: a lap");
            assertThat(designing.part("Phase 1: lap")).containsText("needs a road, and the world \"my-room\" has none");
            designing.pick(main, "The task of a new phase", "Reach: travel to targets");
            designing.pick(designing.part("Phase 2: reach"), "A setting for this task here", "Dwell (reach)");
            Designing.field(main, "Dwell (reach)").fill("1");
            designing.press(main, "Add target");
            Designing.field(main.locator(".folded-row details[open]"), "Length").fill("1 to 2");
            tab.inspect("phases");
            designing.press(main, "Remove phase 1");
            designing.create();
            assertThat(main)
                    .containsText(
                            "in the world “my-room”, in the condition at position 1: reach (4 targets, reach.dwellS = 1)");
            tab.inspect("design-with-phases");
        }
    }

    @Test
    void aResearcherDesignsAThreeByTwoStudyAndThenItsSecondVersion(Api api) {
        try (Tab tab = Tab.ofAdmin(api)) {
            Page page = tab.page;
            Designing designing = new Designing(tab);
            tab.follow("Settings reference");
            tab.inspect("settings-reference");
            tab.open("/new-study");
            tab.inspect("new-study");
            designing.start("Three by two");
            designing.uploadCourse(Api.json(COURSE.replace("'left'", "'up'")));
            assertThat(tab.alert()).containsText("Line 3, road[1].turn: must be one of left, right");
            tab.inspect("course-refused");
            page.getByLabel("Or paste its text").fill(COURSE.replace('\'', '"'));
            tab.press("Read into the draft");
            assertThat(page.locator(".map > svg")).isVisible();
            tab.inspect("basics");

            designing.speedByVignette();
            Locator fast = page.getByLabel("Top speed (arm swing) of level 3");
            fast.fill("110");
            fast.press("Enter");
            assertThat(fast).hasAccessibleDescription("Must be a number from 0.1 to 30, not 110.");
            assertThat(fast).isFocused();
            assertThat(page.locator(".levels thead th")).hasCount(5);
            tab.inspect("factors-refused");
            fast.fill("11");
            tab.press("Next: Order");
            assertThat(page.locator("#balance")).containsText("A full set is 6 participants");
            assertThat(page.locator("#needed")).containsText("run 36, the next multiple of 6");
            page.getByLabel("Smallest effect of interest").fill("large");
            tab.press("Calculate");
            assertThat(page.locator("#needed")).hasText("The effect must be a number from 0.01 to 10, not \"large\".");
            page.getByLabel("Smallest effect of interest").fill("0,8");
            page.getByLabel("Smallest effect of interest").press("Enter");
            assertThat(page.locator("#needed dd")).hasText(new String[] {"15", "18"});
            tab.inspect("order");
            tab.press("Next: Settings");
            page.getByLabel("Find a setting").fill("docking count");
            page.getByLabel("Count (docking)").fill("2");
            assertThat(page.getByLabel("Speed (jump)")).isHidden();
            tab.inspect("settings");

            designing.comfortQuestionnaire();
            designing.addStep("between conditions", "Timed break");
            page.getByLabel("Length").fill("45");
            designing.addStep("in each condition", "Practice");
            tab.press("Move step 3 (practice) in each condition up");
            tab.press("Move step 2 (practice) in each condition up");
            tab.inspect("procedure");
            designing.section("Questionnaires");
            tab.press("Add score");
            tab.inspect("questionnaires");
            designing.consent();
            page.getByLabel("Time between sickness ratings").fill("60");
            tab.inspect("consent");
            String id = designing.create();
            tab.inspect("design");

            checkWhatWasStored(api, id, page);
            editOnATablet(tab, designing);
        }
    }

    private static void editOnATablet(Tab tab, Designing designing) {
        Page page = tab.page;
        page.setViewportSize(768, 1024);
        tab.follow("Edit the design");
        designing.section("Factors");
        field(designing.part("Factor speed"), "Top speed (arm swing) of level 3")
                .fill("12");
        tab.press("Remove factor vignette");
        tab.inspect("factors-tablet");
        tab.press("Undo");
        designing.section("Preview and save");
        assertThat(page.locator(".changes li")).hasText("Top speed (arm swing) of level fast: 11 → 12 m/s");
        tab.inspect("review-tablet");
        tab.press("Save as version 2");
        tab.follow("Study file");
        tab.inspect("protocol");
        tab.follow("What changed in version 2");
        assertThat(page.locator(".changes li")).containsText("11 → 12 m/s");
        tab.inspect("difference");
    }

    private static void checkWhatWasStored(Api api, String id, Page page) {
        Study study = StudyFile.read(id, api.get("/studies/" + id).bytes(), Catalogue.builtIn());
        assertThat(study.design().conditions())
                .extracting(condition ->
                        condition.name() + " " + condition.settings().values().values())
                .containsExactly(
                        "slow+off [6.0, false]",
                        "slow+on [6.0, true]",
                        "medium+off [8.5, false]",
                        "medium+on [8.5, true]",
                        "fast+off [11.0, false]",
                        "fast+on [11.0, true]");
        assertThat(study.consent()).contains(new Consent(Designing.CONSENT_VERSION, Designing.CONSENT));
        assertThat(study.settings().values())
                .containsEntry("docking.count", 2.0)
                .containsEntry("sickness.everyS", 60.0);
        assertThat(page.locator(".steps li")).hasCount(6 * 3 + 5);
        assertThat(page.locator(".steps li:nth-child(-n+4)")).containsText(new String[] {
            "Practice on the course “practice”",
            "Measured trial on the course “hook”",
            "Comfort (comfort), in a browser",
            "Break of 45 s"
        });
    }

    @Test
    void aResearcherChoosesBetweenTheirChangeAndAColleaguesAndImportsAnOlderFile(Api api) {
        String consent =
                "'consent': {'version': '1', 'text': 'You take part freely, and can stop at any time without giving a reason. The session takes one hour, and you are paid for it. We keep your data for ten years under a code.'}, ";
        String first =
                consent + "'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'break', 'durationS': 30}]}";
        String study = api.createStudy(first);
        try (Tab tab = Tab.ofAdmin(api)) {
            Page page = tab.page;
            Designing designing = new Designing(tab);
            tab.open("/studies/" + study + "/draft/procedure");
            api.send(
                            "PUT",
                            "/studies/" + study,
                            Api.studyFile(
                                    study,
                                    consent.replace("one hour", "two hours")
                                            + "'procedure': {'eachCondition': [{'type': 'break', 'durationS': 45}, {'type': 'trial'}]}"))
                    .expect(200);
            Designing.field(designing.part("Break"), "Length").fill("60");
            Designing.field(designing.part("Measured trials"), "Trials").fill("3");
            designing.section("Preview and save");
            assertThat(page.locator(".passages ins")).hasText("two hours,");
            tab.inspect("both-changed");
            page.getByLabel("Mine").check();
            tab.press("Take these changes into my draft");
            tab.press("Save as version 3");
            assertThat(page.locator("main")).containsText("protocol version 3");
            Assertions.assertThat(api.get("/studies/" + study).text())
                    .containsSubsequence("two hours", "\"durationS\": 60", "\"repeat\": 3");

            tab.follow("Study file");
            page.getByLabel("Or replace it with a file")
                    .setInputFiles(new FilePayload(
                            "old.json", "application/json", Api.studyFile(study, "'seed': 5, " + first)));
            tab.press("Show what would change");
            assertThat(page.locator("main")).containsText("it would undo what was changed since");
            tab.inspect("import");
            tab.press("Merge it with the later changes");
            tab.press("Take these changes into my draft");
            assertThat(page.locator("#saving li")).hasText("Seed: 1 → 5");
        }
    }
}
