package org.stridelab.server.live;

import java.time.Clock;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.stridelab.server.answers.FormStore;
import org.stridelab.server.answers.Ratings;
import org.stridelab.server.results.RecentActivity;
import org.stridelab.server.sessions.SessionNotes;
import org.stridelab.server.sessions.SessionState;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.sessions.StepOverrides;

/** Gathers what the page of a session shows. */
@Component
record LiveViews(
        Sessions sessions,
        StepOverrides overrides,
        RecentActivity activity,
        FormStore forms,
        Ratings ratings,
        SessionNotes notes,
        Clock clock) {
    /** Working out every attempt's measures is too slow for the part that is asked for twice a second. */
    LiveView of(SessionState state, boolean withMeasures) {
        UUID id = state.id();
        return new LiveView(
                state,
                sessions.plan(id),
                overrides.of(id),
                activity.trials(id, withMeasures),
                forms.of(id),
                ratings.of(id),
                notes.of(id),
                clock.instant());
    }
}
