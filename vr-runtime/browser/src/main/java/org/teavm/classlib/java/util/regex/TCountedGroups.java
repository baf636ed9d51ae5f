package org.teavm.classlib.java.util.regex;

/**
 * Matches what is repeated a given number of times. TeaVM keeps its count while it matches the rest of the pattern, so
 * it fails where the rest comes back to it, as in <code>(-[a-f]{4}){3}</code>.
 */
final class TCountedGroups {

    private TCountedGroups() {}

    public static int matches(TCompositeGroupQuantifierSet group, int at, CharSequence text, TMatchResultImpl result) {
        int count = result.getEnterCounter(group.setCounter);
        boolean advances = group.innerSet.hasConsumed(result);
        int end = -1;
        if (advances && count < group.quantifier.max()) {
            result.setEnterCounter(group.setCounter, count + 1);
            end = group.innerSet.matches(at, text, result);
        }
        if (end < 0 && (!advances || count >= group.quantifier.min())) {
            result.setEnterCounter(group.setCounter, 0);
            end = group.next.matches(at, text, result);
        }
        result.setEnterCounter(group.setCounter, count);
        return end;
    }
}
