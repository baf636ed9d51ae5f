package org.stridelab.server.consent;

import java.util.List;
import org.stridelab.protocols.study.Consent;

/** A protocol version's consent, and the other one that was asked before it. */
public record ConsentChange(int protocolVersion, Consent before, Consent after) {
    /** The words from the first that differs to the last, between a few of those that stay. */
    public record Excerpt(String lead, String removed, String added, String tail) {}

    private static final int WORDS_AROUND = 8;

    public Excerpt excerpt() {
        List<String> old = List.of(before.wording().text().split(" ", -1));
        List<String> now = List.of(after.wording().text().split(" ", -1));
        int most = Math.min(old.size(), now.size());
        int start = 0;
        while (start < most && old.get(start).equals(now.get(start))) {
            start++;
        }
        int end = 0;
        while (start + end < most && old.get(old.size() - 1 - end).equals(now.get(now.size() - 1 - end))) {
            end++;
        }
        int rest = now.size() - end;
        return new Excerpt(
                (start > WORDS_AROUND ? "… " : "") + words(now, Math.max(0, start - WORDS_AROUND), start),
                words(old, start, old.size() - end),
                words(now, start, rest),
                words(now, rest, rest + Math.min(end, WORDS_AROUND)) + (end > WORDS_AROUND ? " …" : ""));
    }

    private static String words(List<String> all, int from, int to) {
        return String.join(" ", all.subList(from, to));
    }
}
