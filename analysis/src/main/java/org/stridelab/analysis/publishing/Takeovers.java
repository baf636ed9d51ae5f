package org.stridelab.analysis.publishing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.analysis.export.CohortData;

/** Who took over the order of somebody who left. */
final class Takeovers {
    private Takeovers() {}

    /** By the code of one who has left: for whom their order was reserved, or else who was the next to be given it. */
    static Map<String, String> of(CohortData data) {
        Map<String, Instant> first = new HashMap<>();
        Map<String, Instant> last = new HashMap<>();
        for (CohortData.Attempt attempt : data.attempts()) {
            first.putIfAbsent(attempt.session().participant(), attempt.opening().startedAt());
            last.put(attempt.session().participant(), attempt.opening().startedAt());
        }
        Map<String, String> replaced = new HashMap<>();
        List<CohortData.Member> takers = new ArrayList<>();
        for (CohortData.Member member : data.members()) {
            String other = data.standing(member.code()).replaces();
            if (other.isEmpty()) {
                takers.add(member);
            } else {
                replaced.put(other, member.code());
            }
        }
        for (CohortData.Member left : data.members()) {
            CohortData.Order order = left.order();
            Instant ended = last.get(left.code());
            if (left.hasLeft() && order != null && ended != null && !replaced.containsKey(left.code())) {
                takers.stream()
                        .filter(taker -> order.equals(taker.order())
                                && first.getOrDefault(taker.code(), Instant.MIN).isAfter(ended))
                        .findFirst()
                        .ifPresent(taker -> {
                            takers.remove(taker);
                            replaced.put(left.code(), taker.code());
                        });
            }
        }
        return replaced;
    }
}
