package org.stridelab.browser.jdk;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.security.SecureRandom;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Hex;

/**
 * Methods of the JDK that TeaVM lacks or gets wrong. The compiler makes {@code OfMatcher.results(matcher)} the body of
 * {@code Matcher.results()}, and so on.
 */
public final class Missing {

    private Missing() {}

    public interface OfByteArrayOutputStream {
        static void writeBytes(ByteArrayOutputStream out, byte[] bytes) {
            out.write(bytes, 0, bytes.length);
        }
    }

    public interface OfCharacter {
        static String toString(int codePoint) {
            return new String(Character.toChars(codePoint));
        }
    }

    public interface OfCollections {
        /** The same code runs on the JVM, where a change to the map would have failed. */
        static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, V> map) {
            return map;
        }
    }

    /** TeaVM's own conversions can be wrong in the last digit, and a browser's are exact. */
    public interface OfDouble {
        static double parseDouble(String text) {
            return DoubleText.parse(text);
        }

        static String toString(double number) {
            return DoubleText.of(number);
        }
    }

    public interface OfUUID {
        /** TeaVM's comes from {@code Math.random}, and has no version. */
        static UUID randomUUID() {
            byte[] bytes = new byte[16];
            new SecureRandom().nextBytes(bytes);
            bytes[6] = (byte) ((bytes[6] & 0x0F) | 0x40);
            bytes[8] = (byte) ((bytes[8] & 0x3F) | 0x80);
            return UUID.fromString(Hex.of(bytes).replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-"));
        }
    }

    public interface OfMath {
        /** JOML names it, but calls it only when a system property says so. */
        @SuppressWarnings("DoNotCallSuggester")
        static double fma(double a, double b, double c) {
            throw new UnsupportedOperationException("A browser has no fused multiply-add");
        }

        static float fma(float a, float b, float c) {
            return (float) fma((double) a, b, c);
        }
    }

    public interface OfString {
        static Stream<String> lines(String text) {
            return new BufferedReader(new StringReader(text)).lines();
        }
    }

    public interface OfMatcher {
        static Stream<MatchResult> results(Matcher matcher) {
            Stream.Builder<MatchResult> found = Stream.builder();
            while (matcher.find()) {
                found.add(matcher.toMatchResult());
            }
            return found.build();
        }

        @SuppressWarnings("JdkObsolete") // TeaVM's matcher takes no StringBuilder.
        static String replaceAll(Matcher matcher, Function<MatchResult, String> replacement) {
            StringBuffer text = new StringBuffer();
            matcher.reset();
            while (matcher.find()) {
                matcher.appendReplacement(text, replacement.apply(matcher));
            }
            return matcher.appendTail(text).toString();
        }
    }
}
