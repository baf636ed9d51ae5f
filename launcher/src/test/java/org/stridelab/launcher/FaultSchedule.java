package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.stridelab.protocols.orders.Seeds;

/**
 * All that a seed fixes. Faults are placed by counting a station's requests and writes, never by time.
 *
 * @param uploads the faults by the request's number among its kind, as are the next two
 * @param serverFullAt the upload at which the server's disk fills
 * @param runsAhead whether the participant goes on while an upload hangs, which makes uploads few and large
 * @param clockJumpAt the upload after which the station's clock is wrong
 */
record FaultSchedule(
        long seed,
        Map<Integer, Fault> uploads,
        Map<Integer, Fault> handovers,
        Map<Integer, Fault> heartbeats,
        List<Life> lives,
        int serverFullAt,
        int serverKillAt,
        boolean runsAhead,
        int restoreAt,
        int clockJumpAt,
        int clockJumpS) {

    /** After the kill that ends it, the journal loses its last bytes, and may gain zeros as after a power cut. */
    record Life(FailingDisk.Fate disk, int bytesCut, int zerosAdded) {
        static final Life HEALED = new Life(new FailingDisk.Fate(-1, 0, -1, 1), 0, 0);
    }

    static FaultSchedule of(long seed) {
        Random chance = new Random(Seeds.derive(seed, "faults"));
        List<Life> lives = new ArrayList<>();
        for (int kills = chance.nextInt(4); kills >= 0; kills--) {
            lives.add(life(chance, kills > 0));
        }
        int serverFullAt = chance.nextInt(6);
        int serverKillAt = serverFullAt + 3 + chance.nextInt(8);
        return new FaultSchedule(
                seed,
                network(chance, 20, 0.35),
                network(chance, 4, 0.3),
                network(chance, 10, 0.3),
                lives,
                serverFullAt,
                serverKillAt,
                chance.nextInt(5) == 0,
                serverKillAt + 1 + chance.nextInt(12),
                chance.nextInt(20),
                chance.nextInt(-100_000, 100_000));
    }

    Life life(int number) {
        return number < lives.size() ? lives.get(number) : Life.HEALED;
    }

    private static Life life(Random chance, boolean killed) {
        // The first few writes of a life are those of its recovery.
        int killAt = chance.nextInt(chance.nextInt(4) == 0 ? 5 : 30);
        double share =
                List.of(0.0, 1.0, chance.nextDouble(), chance.nextDouble()).get(chance.nextInt(4));
        return new Life(
                new FailingDisk.Fate(
                        chance.nextBoolean() ? chance.nextInt(25) : -1,
                        1 + chance.nextInt(3),
                        killed ? killAt : -1,
                        share),
                List.of(0, 0, 7, 1 + chance.nextInt(3000)).get(chance.nextInt(4)),
                chance.nextInt(6) == 0 ? 1 + chance.nextInt(512) : 0);
    }

    private static Map<Integer, Fault> network(Random chance, int requests, double share) {
        Map<Integer, Fault> faults = new TreeMap<>();
        for (int request = 0; request < requests; request++) {
            if (chance.nextDouble() < share) {
                faults.put(request, Fault.OF_NETWORK.get(chance.nextInt(Fault.OF_NETWORK.size())));
            }
        }
        return faults;
    }
}
