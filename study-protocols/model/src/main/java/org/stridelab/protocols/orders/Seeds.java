package org.stridelab.protocols.orders;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Sha256;

/** Derives independent seeds from a study's one seed, the same on every machine and Java version. */
public final class Seeds {
    private Seeds() {}

    /** A seed for one purpose; the parts say which, as in {@code derive(seed, "ties", cohort)}. */
    public static long derive(long seed, Object... parts) {
        String text = seed + Stream.of(parts).map(part -> "\n" + part).collect(Collectors.joining());
        return ByteBuffer.wrap(Sha256.digest().digest(text.getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }

    /** The numbers from 0 below {@code count} in a seeded order. */
    public static List<Integer> shuffled(int count, long seed) {
        // The algorithm of java.util.Random is specified, unlike that of the newer generators.
        Random random = new Random(seed);
        List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, count).boxed().toList());
        for (int last = count - 1; last > 0; last--) {
            Collections.swap(numbers, last, random.nextInt(last + 1));
        }
        return List.copyOf(numbers);
    }
}
