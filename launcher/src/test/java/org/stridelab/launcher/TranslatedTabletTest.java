package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.SharedServer;

/** A participant of the German example, from the consent to the debriefing, in a real browser. */
@ExtendWith(SharedServer.class)
class TranslatedTabletTest {

    private Tab tablet;
    private Set<String> known;

    @Test
    void aParticipantSeesNoWordThatIsNotTheStudys(Api api) throws IOException {
        String file = Files.readString(Path.of("../examples/german/study.json"));
        known = wordsOf(file.replaceAll("\"description\".*|\"\\w+\":|\\{\\w+}", "") + " Stridelab");
        api.send("POST", "/studies", file.getBytes(StandardCharsets.UTF_8)).expect(201);
        api.enrol("german", "pilot", "007").expect(201);
        Console desk = new Console(api);
        try (Tab tab = Tab.tablet(api)) {
            tablet = tab;
            Page page = tab.page;
            tab.open(linkIn(desk.page("/studies/german/consent?code=007")));
            sees("consent", "Ihr Code ist 007");
            tab.press("Ich stimme zu");
            sees("agreed", "Ihre Einwilligung ist gespeichert");

            UUID station = UUID.randomUUID();
            SessionPlan plan = api.takeSession("german", "007", station).plan();
            api.upload(
                            plan,
                            List.of(new StepEvent(
                                    UUID.randomUUID(), station, 0, StepEvent.Kind.STARTED, Instant.EPOCH, null)))
                    .expect(200);
            String form = linkIn(desk.page("/studies/german/live?code=007"));
            tab.open(form);
            tab.press("Fertig");
            sees("unanswered", "Bitte beantworten Sie diese Frage");
            page.getByLabel("Wie alt").fill("7");
            page.getByLabel("Wie alt").blur();
            sees("refused", "Bitte geben Sie eine ganze Zahl von 18 bis 99 an.");
            page.context().setOffline(true);
            page.getByLabel("Wie alt").fill("30");
            page.getByLabel("Wie alt").blur();
            sees("offline", "Keine Verbindung");
            page.context().setOffline(false);
            sees("saved", "Gespeichert");
            tab.press("Fertig");
            sees("thanks", "Vielen Dank");
            tab.open(form);
            sees("closed", "Dieser Link ist geschlossen");

            for (int step = 1; step <= 2; step++) {
                api.upload(plan, new MadeUpAttempt(plan, step, station, 3).all())
                        .expect(200);
            }
            api.upload(
                            plan,
                            List.of(new StepEvent(
                                    UUID.randomUUID(), station, 3, StepEvent.Kind.STARTED, Instant.EPOCH, null)))
                    .expect(200);
            tab.open(linkIn(desk.page("/studies/german/live?code=007")));
            page.locator("[name=rank1][value='1']").check();
            page.locator("[name=rank2][value='1']").check();
            tab.press("Fertig");
            sees("ranking", "Platz 1 ist doppelt vergeben");
            assertThat(page.locator("main")).containsText("Am besten");
            tab.inspect("german-ranking");
            page.locator("[name=rank2][value='2']").check();
            tab.press("Fertig");
            sees("debrief", "Über diese Studie");
            tab.press("Weiter");
            sees("end", "Vielen Dank");
        }
        api.get("/studies/german/export/archive.zip?cohort=pilot").expect(200);
    }

    private void sees(String name, String text) {
        Page page = tablet.page;
        assertThat(page.locator("main")).containsText(text);
        assertThat(page.locator("html")).hasAttribute("lang", "de");
        Assertions.assertThat(wordsOf(page.title() + " " + page.locator("body").innerText()))
                .as(name)
                .isSubsetOf(known);
    }

    private static Set<String> wordsOf(String text) {
        return Pattern.compile("\\p{L}+")
                .matcher(text)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private static String linkIn(String page) {
        return Pattern.compile("/p/\\w+/\\w+")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }
}
