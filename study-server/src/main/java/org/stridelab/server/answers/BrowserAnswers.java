package org.stridelab.server.answers;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.PrivateLinks;

/** A form behind its one-time link. What is optional is empty for a link that is unknown, used or no longer wanted. */
@Service
class BrowserAnswers {
    record OpenForm(Questionnaire questionnaire, String participant, Map<String, String> answers) {}

    /** What came of handing in: sentences by item if it was not taken, and else the token of a form that follows at once. */
    record Verdict(Map<String, String> errors, Optional<String> next) {}

    /**
     * One answer from a tablet.
     *
     * @param waited for how long the tablet has had it without a connection
     * @param known the item's answers that this tablet has shown or sent
     */
    record Given(String item, String typed, Duration waited, List<String> known) {}

    record SaveResult(HttpStatus status, String text) {}

    private record Place(UUID session, int step, Language language) {}

    private static final String BROWSER = "browser";

    /** Nobody changes their mind this often, so a link cannot fill the database. Handing in is still possible. */
    private static final int MAX_SAVES = 5000;

    private static final int LANGUAGES_KEPT = 200;

    private final FormStore forms;
    private final SicknessStops sickness;
    private final Sessions sessions;
    private final ConcurrentLruCache<UUID, Language> languages;
    private final Sql sql;
    private final Clock clock;
    private final Audit audit;

    BrowserAnswers(
            FormStore forms,
            SicknessStops sickness,
            Sessions sessions,
            Studies studies,
            Sql sql,
            Clock clock,
            Audit audit) {
        this.forms = forms;
        this.sickness = sickness;
        this.sessions = sessions;
        // Each answer needs its session's, and reading a study file takes long.
        languages = new ConcurrentLruCache<>(LANGUAGES_KEPT, session -> {
            SessionPlan plan = sessions.plan(session);
            return studies.version(plan.study(), plan.protocolVersion()).language();
        });
        this.sql = sql;
        this.clock = clock;
        this.audit = audit;
    }

    /** That of the form's session, also once its link is closed. */
    Language languageOf(String token) {
        return placeOf(token).map(Place::language).orElse(Language.ENGLISH);
    }

    Optional<OpenForm> openForm(String token) {
        return placeOf(token).flatMap(this::openFormAt);
    }

    /** Stores an answer at once. It overrides all but one that another device has given since. */
    @Transactional
    Optional<SaveResult> save(String token, Given given) {
        return placeOf(token).flatMap(place -> {
            sessions.lock(place.session());
            String count = "select count(*) from response where session_id = ? and step = ?";
            if (sql.find(Long.class, count, place.session(), place.step()).orElseThrow() >= MAX_SAVES) {
                return Optional.of(
                        new SaveResult(HttpStatus.BAD_REQUEST, place.language().say(Phrase.SAVED_AT_FINISH)));
            }
            return openFormAt(place).map(form -> save(place, form, given));
        });
    }

    private SaveResult save(Place place, OpenForm form, Given given) {
        Optional<String> newer = newer(place, form, given);
        if (newer.isPresent()) {
            return new SaveResult(HttpStatus.CONFLICT, newer.get());
        }
        String why = store(place, form, Map.of(given.item(), given.typed())).get(given.item());
        return why == null ? new SaveResult(HttpStatus.OK, "") : new SaveResult(HttpStatus.BAD_REQUEST, why);
    }

    private Optional<String> newer(Place place, OpenForm form, Given given) {
        List<String> own = form.questionnaire().items().stream()
                .filter(item -> item.id().equals(given.item()))
                .flatMap(item ->
                        given.known().stream().map(typed -> item.accept(typed).orElse("")))
                .toList();
        return forms.find(place.session(), place.step())
                .map(entry -> entry.form().answers().get(given.item()))
                .filter(stored -> Duration.between(stored.at(), clock.instant()).compareTo(given.waited()) < 0)
                .map(CohortData.Answer::text)
                .filter(stored -> !own.isEmpty() && !own.contains(stored));
    }

    /** Stores what can be stored, also when the form is not complete yet. */
    @Transactional
    Optional<Verdict> handIn(String token, Map<String, String> typed) {
        return placeOf(token)
                // Taking the lock writes to the session, which a closed link must not.
                .filter(place -> openFormAt(place).isPresent())
                .flatMap(place -> {
                    LockedSession session = sessions.lock(place.session());
                    return openFormAt(place).map(form -> handIn(session, place, form, typed));
                });
    }

    private Verdict handIn(LockedSession session, Place place, OpenForm form, Map<String, String> typed) {
        Map<String, String> errors = store(place, form, typed);
        Map<String, String> answers = form.answers();
        form.questionnaire()
                .gaps(answers)
                .forEach((item, why) ->
                        errors.putIfAbsent(item, place.language().say(why, answers.getOrDefault(item, ""))));
        return new Verdict(errors, errors.isEmpty() ? finish(session, place.step()) : Optional.empty());
    }

    private Optional<String> finish(LockedSession session, int step) {
        audit.record("Handed in a form", session.id());
        forms.handIn(session.id(), step, clock.instant());
        if (step < session.nextStep()) {
            return Optional.empty();
        }
        sickness.hearForm(session, step, clock.instant());
        session.finishStep(step, clock.instant());
        int next = session.nextStep();
        List<Step> steps = session.plan().steps();
        Step.Questions questions =
                next < steps.size() ? steps.get(next).asQuestions().orElse(null) : null;
        if (questions != null && questions.inBrowser()) {
            forms.open(session.id(), next, questions);
            return forms.find(session.id(), next).map(FormStore.Entry::token);
        }
        return Optional.empty();
    }

    private Map<String, String> store(Place place, OpenForm form, Map<String, String> typed) {
        Map<String, String> errors = new HashMap<>();
        for (Item item : form.questionnaire().items()) {
            String given = typed.get(item.id());
            if (given == null) {
                continue;
            }
            Optional<String> answer = TypedText.trim(given).isEmpty() ? Optional.of("") : item.accept(given);
            if (mayBeThousands(item, TypedText.trim(given))) {
                errors.put(item.id(), place.language().say(Phrase.AMBIGUOUS));
            } else if (answer.isEmpty()) {
                errors.put(item.id(), place.language().say(Phrase.PLEASE_GIVE, item.allowed(place.language())));
            } else if (!answer.get().equals(form.answers().getOrDefault(item.id(), ""))) {
                form.answers().put(item.id(), answer.get());
                CohortData.Answer saved = new CohortData.Answer(answer.get(), clock.instant(), BROWSER, 0);
                forms.add(place.session(), UUID.randomUUID(), place.step(), item.id(), saved, false);
            }
        }
        return errors;
    }

    private static boolean mayBeThousands(Item item, String typed) {
        return item.type() == Item.Type.NUMBER
                && typed.matches("-?[1-9]\\d{0,2}[.,]\\d{3}")
                && item.accept(typed.replaceAll("[.,]", "")).isPresent();
    }

    private Optional<Place> placeOf(String token) {
        if (!PrivateLinks.isToken(token)) {
            return Optional.empty();
        }
        String query = "select session_id, step from form where token = ?";
        return sql.find(row -> Map.entry(row.getObject(1, UUID.class), row.getInt(2)), query, token)
                .map(form -> new Place(form.getKey(), form.getValue(), languages.get(form.getKey())));
    }

    private Optional<OpenForm> openFormAt(Place place) {
        return forms.find(place.session(), place.step())
                .filter(entry -> entry.token() != null)
                .map(FormStore.Entry::form)
                .map(form -> {
                    Map<String, String> answers = new HashMap<>();
                    form.answers().forEach((item, answer) -> answers.put(item, answer.text()));
                    return new OpenForm(
                            form.questions().asShown(), form.session().participant(), answers);
                });
    }
}
