package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.stridelab.protocols.orders.OrderTable;

/**
 * How participants come by their orders.
 *
 * @param balancedWithin the roster's column among whose equal values groups and orders are balanced
 * @param coveringRows a few rows of the table that between them give every step that anybody can get
 */
public record Allocation(OrderTable orders, Optional<String> balancedWithin, List<Integer> coveringRows) {
    /** So many hold every pairing of a condition with a session, all but certainly. */
    private static final int RANDOM_ROWS_TRIED = 2000;

    static Allocation of(OrderTable orders, Optional<String> balancedWithin, Design design, Procedure procedure) {
        SessionSplit sessions = procedure.sessions();
        boolean bySession = !sessions.repeats()
                && (sessions.areLevels() || procedure.limitingNames().contains(Only.SESSION));
        int possible = design.orderedConditions().size() * (bySession ? sessions.count() : 1);
        Set<List<Integer>> met = new HashSet<>();
        List<Integer> covering = new ArrayList<>();
        for (int row = 0; row < orders.size().orElse(RANDOM_ROWS_TRIED) && met.size() < possible; row++) {
            List<Integer> order = orders.row(row);
            int before = met.size();
            for (int session = 1; session <= sessions.count(); session++) {
                for (int place : sessions.places(session, order.size())) {
                    met.add(List.of(order.get(place - 1), bySession ? session : 0));
                }
            }
            if (met.size() > before) {
                covering.add(row);
            }
        }
        return new Allocation(orders, balancedWithin, List.copyOf(covering));
    }
}
