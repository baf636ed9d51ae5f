package org.stridelab.browser;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Methods of the JDK that TeaVM lacks. {@link Redirects} sends a call of {@code Matcher.results()} to
 * {@code OfMatcher.results(matcher)}, and so on.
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
