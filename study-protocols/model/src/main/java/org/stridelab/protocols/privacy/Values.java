package org.stridelab.protocols.privacy;

import java.text.Normalizer;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a column's values look like. */
final class Values {
    private static final int SAMPLE = 100;
    private static final int LONGEST = 300;
    private static final int FEWEST_TO_COMPARE = 5;
    private static final int WORDS_OF_A_SENTENCE = 8;
    private static final int YOUNGEST_YEARS = 12;
    private static final int LONGEST_STUDY_YEARS = 3;

    private static final Predicate<String> MISSING =
            whole("(?i)|[-–.?/]+|n/?a|nan|null|none|unknown|consent_revoked|data_expired");
    private static final Predicate<String> SMALL_NUMBER =
            whole("[-+<>~]?\\d{1,3}([.,]\\d{1,2})?( ?[-–] ?\\d{1,3})? ?[%+]?");
    private static final Predicate<String> WORD = part("\\p{L}\\p{Ll}{2}|\\p{Lu}{5}|\\p{Lo}{2}");
    private static final Predicate<String> EMAIL = part("\\S ?(@|[(\\[]at[)\\]]) ?[\\p{L}\\d-]{1,63}\\.\\p{L}");
    private static final Predicate<String> IP = part("(?i)(?<![\\w.])(?=[\\d.]{8})((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}"
            + "(\\d{1,3}|\\*|x+)(?![\\w.])|(?<![\\w:])([\\da-f]{1,4}:){2}([\\da-f]{0,4}:){3,5}[\\da-f]"
            + "|(?<![\\w:])[\\da-f]{4}(:[\\da-f]{1,4}){0,6}::");

    /** With a country's or an area's prefix, or grouped in the American way. Nothing else is written so. */
    private static final Predicate<String> PHONE = part("(?<![\\w.,:/+-]|\\d )(\\+ ?[1-9]([ ()/-]{0,2}\\d){7,14}"
            + "|\\(?0(?!\\d[./-]\\d\\d?[./-]\\d{4})(?!1.02.03)\\d([ ()./-]{0,3}\\d){7,12}"
            + "|\\(\\d{2,3}\\) ?\\d{3,5}[ -]?\\d{4}|\\d{3}[.-]\\d{3,4}[.-]\\d{4})(?![\\d:])");

    private static final Predicate<String> GROUPED_DIGITS =
            whole("(?=.{8,20}$)\\d{2,6}([ -]\\d{1,8}){1,4}(?<!\\d{4}-20\\d\\d)");
    private static final Predicate<String> LONG_NUMBER =
            whole("\\d{6,}(\\.0)?|\\d{1,3}([,.'’ ]\\d{3}){2,}|\\d[.,]\\d+E\\+\\d\\d");
    private static final Predicate<String> LONG_ID = whole(
            "(?=(.*?\\d){5})(?=.*\\p{L})[\\w./-]{6,}"
                    + "|(?=.*\\d)(?=.*[a-z][A-Z])\\w{12,}|[A-Z]{2}\\d\\d( \\w{4}){3,7}( \\w{1,3})?|\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d");

    /** As postcodes, number plates and the shorter student numbers are written. */
    private static final Predicate<String> SHORT_CODE =
            whole("\\d{5}|\\d{3} \\d\\d|(?=.*\\d)(?=.*[A-Z])[A-Z\\d][A-Z\\d -]{5,11}");

    private static final Predicate<String> LINK = whole("(?i)(https?://|www\\.)\\S+|@\\w[\\w.]+");
    private static final Predicate<String> POSTCODE_OR_COORDINATES = part(
            "\\b[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}\\b"
                    + "|\\b[A-Z]\\d[A-Z] \\d[A-Z]\\d\\b|^\\d{4} ?(?!AM|PM)[A-Z]{2}\\b|\\b\\d{5} \\p{Lu}\\p{Ll}{2}|\\b[A-Z]{2} \\d{5}\\b|〒"
                    + "|^\\(?-?\\d\\d?\\.\\d{4,}[,; ]+-?\\d{1,3}\\.\\d{4,}\\)?$|\\p{IsHan}市\\p{IsHan}{1,4}[区區町]|[시도] \\S{1,4}[구군]\\b");
    private static final Predicate<String> CAPITALISED_WORDS =
            whole("\\p{Lu}[\\p{L}'’.-]*,?( (van|von|de[nrl]?|d[aio]s?|la|le|bin|al))*( \\p{Lu}[\\p{L}'’.-]*){1,3}");
    private static final Predicate<String> EAST_ASIAN_NAME =
            whole("[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马朱胡郭何林罗郑] ?\\p{IsHan}{1,2}|[김이박최정강조윤장임한오서신권황] ?\\p{IsHangul}{2}");
    private static final String MONTH =
            "(?iu:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|maa|a[pbv]r|ma[iygj]|mei|ju[nli]|giu|lug|a[ugo][ugoû]|se[pt]|o[ckut]t|nov|d[eéi][cz])\\p{L}*\\.?";
    private static final Pattern DATE =
            Pattern.compile("(?:((?:19|20)\\d\\d)(?:[-/.年년] ?\\d\\d?[-/.月월] ?\\d\\d?[日일.]?|[01]\\d[0-3]\\d)"
                    + "|(?:\\d\\d?[-/.] ?\\d\\d?[-/.] ?|\\d\\d?(?:\\.|st|nd|rd|th|er)?[ -]?(?:de )?" + MONTH
                    + ",?[ -]?(?:de )?"
                    + "|(?:\\p{L}+, )?" + MONTH
                    + " \\d\\d?(?:st|nd|rd|th)?,? )((?:19|20)?\\d\\d))(?:[ T,]+\\d\\d?:\\d\\d.*)?");

    private final List<String> all;
    private final List<String> sample;

    Values(List<String> cells) {
        all = cells.stream()
                .map(cell -> Normalizer.normalize(cell, Normalizer.Form.NFKC).strip())
                .filter(MISSING.negate())
                .toList();
        sample = all.stream()
                .limit(SAMPLE)
                .map(cell -> cell.substring(0, Math.min(cell.length(), LONGEST)))
                .toList();
    }

    /** A detail that is unmistakable, so that one cell with it is enough. */
    Optional<Detail> unmistakable() {
        if (all.stream().anyMatch(EMAIL)) {
            return Optional.of(Detail.EMAIL);
        }
        return all.stream().anyMatch(IP) ? Optional.of(Detail.NETWORK) : Optional.empty();
    }

    /** The detail that they resemble, unless the heading explains them otherwise. */
    Optional<Detail> resembled(Heading heading) {
        if (areSmallNumbers() || (heading.isDesign() && !most(PHONE) && !most(Values::hasKnownName))) {
            return Optional.empty();
        }
        if (most(cell -> yearOf(cell).isPresent())) {
            return Optional.of(Detail.BIRTH).filter(unused -> areBirthDates());
        }
        if (all.stream().anyMatch(PHONE) || (!heading.isMeasure() && differ() && most(GROUPED_DIGITS))) {
            return Optional.of(Detail.PHONE);
        }
        if (!heading.isMeasure() && most(POSTCODE_OR_COORDINATES.or(Values::isStreet))) {
            return Optional.of(Detail.PLACE);
        }
        return areNames(heading) ? Optional.of(Detail.NAME) : singling(heading);
    }

    boolean areYesOrNo() {
        return every(cell -> cell.matches("\\D{1,12}") && Words.of(cell).countBeside(List.of("yes or no")) == 0);
    }

    boolean areSmallNumbers() {
        return every(SMALL_NUMBER);
    }

    /** Whether they are a few answers that several people share. */
    boolean areCategories() {
        return !sample.isEmpty() && 2 * sample.stream().distinct().count() <= sample.size();
    }

    /** Whether nearly everybody has their own. */
    boolean differ() {
        return !sample.isEmpty() && differ(sample);
    }

    /** Whether there is more in them than one remark of a word or two. */
    boolean sayMuch() {
        return Words.of(String.join(" ", sample)).countBeside(List.of()) > 2;
    }

    private Optional<Detail> singling(Heading heading) {
        if (differ() && most(LINK)) {
            return Optional.of(Detail.CONTACT);
        }
        boolean numbered = !heading.isMeasure()
                && (most(LONG_NUMBER.or(LONG_ID)) || (!heading.hasOtherSubject() && every(SHORT_CODE)));
        if (differ() && numbered) {
            return Optional.of(Detail.IDENTIFIER);
        }
        return Optional.of(Detail.NOTES).filter(unused -> areFreeText(heading));
    }

    private boolean areFreeText(Heading heading) {
        // Without their digits, times and quantities such as "172 cm" are all alike.
        List<String> texts = sample.stream()
                .map(cell -> cell.replaceAll("\\P{L}+", " ").strip())
                .toList();
        boolean many = texts.size() >= FEWEST_TO_COMPARE * (heading.hasOtherSubject() ? 2 : 1);
        return differ(texts)
                && ((many && most(WORD) && !most(Values::isStockAnswer))
                        || texts.stream()
                                .anyMatch(text -> Words.of(text).countBeside(List.of()) >= WORDS_OF_A_SENTENCE));
    }

    private boolean areNames(Heading heading) {
        return most(Values::hasKnownName)
                || (differ()
                        && !heading.hasOtherSubject()
                        && every(EAST_ASIAN_NAME.or(CAPITALISED_WORDS))
                        && sample.stream().noneMatch(Values::isStockAnswer));
    }

    /** The days of a study's sessions are recent, and close together. */
    private boolean areBirthDates() {
        IntSummaryStatistics years =
                sample.stream().flatMapToInt(cell -> yearOf(cell).stream()).summaryStatistics();
        return years.getMin() < thisYear() - YOUNGEST_YEARS || years.getMax() - years.getMin() > LONGEST_STUDY_YEARS;
    }

    private static OptionalInt yearOf(String cell) {
        Matcher date = DATE.matcher(cell);
        if (!date.matches()) {
            return OptionalInt.empty();
        }
        int year = Integer.parseInt(date.group(date.group(1) == null ? 2 : 1));
        return OptionalInt.of(year >= 100 ? year : year + (2000 + year > thisYear() + 1 ? 1900 : 2000));
    }

    private static int thisYear() {
        return Year.now(ZoneOffset.UTC).getValue();
    }

    private static boolean isStreet(String cell) {
        return cell.matches("(?s)(?=.*\\d)(?!.*\\dst\\b).{7,}")
                && Words.of(cell).has("street");
    }

    private static boolean hasKnownName(String cell) {
        if (!WORD.test(cell)) {
            return false;
        }
        Words words = Words.of(cell);
        return words.has("person") && (words.countBeside(List.of("person")) <= 1 || CAPITALISED_WORDS.test(cell));
    }

    private static boolean isStockAnswer(String cell) {
        Words words = Words.of(cell);
        return words.has("answer") && words.countBeside(List.of("answer")) <= 2;
    }

    private static boolean differ(List<String> cells) {
        return 10 * cells.stream().distinct().count() >= 9L * cells.size();
    }

    private boolean most(Predicate<String> kind) {
        return !sample.isEmpty() && 2 * sample.stream().filter(kind).count() >= sample.size();
    }

    private boolean every(Predicate<String> kind) {
        return !sample.isEmpty() && sample.stream().allMatch(kind);
    }

    private static Predicate<String> whole(String regex) {
        return Pattern.compile(regex).asMatchPredicate();
    }

    private static Predicate<String> part(String regex) {
        return Pattern.compile(regex).asPredicate();
    }
}
