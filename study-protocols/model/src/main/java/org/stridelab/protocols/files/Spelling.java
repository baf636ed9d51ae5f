package org.stridelab.protocols.files;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that somebody mistyped or shortened. */
public final class Spelling {
    private static final int LONGEST = 200;
    private static final int MAX_SLIPS = 3;
    private static final int LETTERS_FOR_A_SLIP = 3;
    private static final int SHORTEST_START = 3;
    private static final int SHORTEST_MIDDLE = 5;

    /** A name such as "arm-swing.maxSpeedMps" without its case and punctuation. The group is empty if it has no dot. */
    private record Name(String group, String own) {
        static Name of(String name) {
            int dot = name.indexOf('.') + 1;
            return new Name(letters(name.substring(0, dot)), letters(name.substring(dot)));
        }

        private static String letters(String text) {
            return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
        }

        /** People often leave out the group, or its dot. Sharing a group makes no two names alike. */
        boolean isLike(Name valid) {
            return (areAlike(own, valid.own) && (group.isEmpty() || areAlike(group, valid.group)))
                    || (!own.isEmpty() && (group + own).equals(valid.group + valid.own));
        }

        int slipsTo(Name valid) {
            int whole = slips(group + own, valid.group + valid.own);
            return group.isEmpty() ? Math.min(whole, slips(own, valid.own) + 1) : whole;
        }
    }

    private Spelling() {}

    /** The valid name that is most like what was typed; empty if none is like it. */
    public static Optional<String> nearest(String typed, Collection<String> valid) {
        Name given = Name.of(typed.substring(0, Math.min(typed.length(), LONGEST)));
        return valid.stream()
                .filter(name -> given.isLike(Name.of(name)))
                .min(Comparator.comparingInt(name -> given.slipsTo(Name.of(name))));
    }

    private static boolean areAlike(String typed, String valid) {
        int longer = Math.max(typed.length(), valid.length());
        return !typed.isEmpty()
                && ((typed.length() >= SHORTEST_START && valid.startsWith(typed))
                        || (typed.length() >= SHORTEST_MIDDLE && valid.contains(typed))
                        || (valid.length() >= SHORTEST_MIDDLE && typed.contains(valid))
                        || slips(typed, valid) <= Math.min(MAX_SLIPS, longer / LETTERS_FOR_A_SLIP));
    }

    /** How many letters are missing, extra, wrong, or swapped with the next. */
    private static int slips(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
