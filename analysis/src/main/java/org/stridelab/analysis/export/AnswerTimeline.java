package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A participant's forms and sickness ratings, in the order of their sessions and steps. */
record AnswerTimeline(List<Entry> entries) {
    /** A form, or else ratings. */
    record Entry(int session, int step, CohortData.@Nullable Form form, List<CohortData.Rating> ratings) {}

    /** One for each participant who has any. Ratings of a session for which {@code together} gives the same are one entry. */
    static List<AnswerTimeline> of(CohortData data, Function<CohortData.Rating, Object> together) {
        Map<String, List<Entry>> byParticipant = new LinkedHashMap<>();
        for (CohortData.Form form : data.forms()) {
            byParticipant
                    .computeIfAbsent(form.participant(), unused -> new ArrayList<>())
                    .add(new Entry(form.session().number(), form.step(), form, List.of()));
        }
        Map<List<Object>, List<CohortData.Rating>> groups = data.ratings().stream()
                .collect(Collectors.groupingBy(
                        rating -> List.of(rating.attempt().session(), together.apply(rating)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<CohortData.Rating> ratings : groups.values()) {
            CohortData.Session session = ratings.get(0).attempt().session();
            byParticipant
                    .computeIfAbsent(session.participant(), unused -> new ArrayList<>())
                    .add(new Entry(session.number(), ratings.get(0).rating().step(), null, ratings));
        }
        return byParticipant.values().stream()
                .map(entries -> new AnswerTimeline(entries.stream()
                        .sorted(Comparator.comparingInt(Entry::session).thenComparingInt(Entry::step))
                        .toList()))
                .toList();
    }
}
