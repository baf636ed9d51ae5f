package org.stridelab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.browser.jdk.Missing;
import org.stridelab.browser.maths.Exact;

/** A browser's mathematics gives the JVM's bits. */
class StrictFunctionsTest {

    private static final int ARGUMENTS = Integer.getInteger("stridelab.arguments", 200_000);
    private static final double[] EDGES = {
        0,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        0x1p-28,
        0.49999999999999994,
        0.5,
        1,
        1.5,
        2,
        2.5,
        3,
        10,
        22,
        709.7,
        710.4,
        745,
        1024,
        1074,
        1075,
        Math.PI / 4,
        Math.PI / 2,
        Math.PI,
        0x1p31,
        0x1p52 + 1,
        0x1p53,
        0x1p63,
        6381956970095103.0 * 0x1p797,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private interface Function {
        double of(double x, double y) throws Throwable;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sin",
                "cos",
                "tan",
                "asin",
                "acos",
                "atan",
                "exp",
                "expm1",
                "log",
                "log10",
                "log1p",
                "sinh",
                "cosh",
                "tanh",
                "cbrt",
                "rint",
                "ulp",
                "toRadians",
                "toDegrees"
            })
    void ofOneArgument(String name) throws Throwable {
        MethodType type = MethodType.methodType(double.class, double.class);
        MethodHandle own = MethodHandles.lookup().findStatic(Missing.OfMath.class, name, type);
        MethodHandle jdk = MethodHandles.lookup().findStatic(StrictMath.class, name, type);
        assertSameBits((x, y) -> (double) own.invokeExact(x), (x, y) -> (double) jdk.invokeExact(x));
    }

    @ParameterizedTest
    @ValueSource(strings = {"atan2", "pow", "hypot"})
    void ofTwoArguments(String name) throws Throwable {
        MethodType type = MethodType.methodType(double.class, double.class, double.class);
        MethodHandle own = MethodHandles.lookup().findStatic(Missing.OfMath.class, name, type);
        MethodHandle jdk = MethodHandles.lookup().findStatic(StrictMath.class, name, type);
        assertSameBits((x, y) -> (double) own.invokeExact(x, y), (x, y) -> (double) jdk.invokeExact(x, y));
    }

    @Test
    void remaindersRoundingAndScaling() throws Throwable {
        assertSameBits(Missing.OfMath::ieeeRemainder, StrictMath::IEEEremainder);
        assertSameBits(Exact::modulo, (x, y) -> x % y);
        assertSameBits((x, y) -> (double) Missing.OfMath.round(x), (x, y) -> (double) Math.round(x));
        assertSameBits((x, y) -> Missing.OfMath.round((float) x), (x, y) -> Math.round((float) x));
        assertSameBits((x, y) -> Missing.OfMath.scalb(x, (int) y), (x, y) -> Math.scalb(x, (int) y));
    }

    @Test
    void aSeedGivesTheSameDrawsAndShuffles() {
        Random own = new Random(1);
        Random jdk = new Random(1);
        List<Integer> ownOrder = new ArrayList<>();
        for (int bound = 1; bound > 0; bound += 1 + bound / 1000) {
            ownOrder.add(Missing.OfRandom.nextInt(own, bound));
            assertThat(ownOrder).last().isEqualTo(jdk.nextInt(bound));
        }
        List<Integer> jdkOrder = new ArrayList<>(ownOrder);
        Missing.OfCollections.shuffle(ownOrder, own);
        Collections.shuffle(jdkOrder, jdk);
        assertThat(ownOrder).isEqualTo(jdkOrder);
    }

    private static void assertSameBits(Function own, Function jdk) throws Throwable {
        List<String> differences = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(1);
        int edges = 2 * EDGES.length;
        for (int i = -edges * edges; i < ARGUMENTS && differences.size() < 5; i++) {
            double x = i < 0 ? edge((-i - 1) / edges) : argument(random);
            double y = i < 0 ? edge((-i - 1) % edges) : argument(random);
            if (Double.compare(own.of(x, y), jdk.of(x, y)) != 0) {
                differences.add(x + ", " + y + " give " + own.of(x, y) + ", not " + jdk.of(x, y));
            }
        }
        assertThat(differences).isEmpty();
    }

    private static double edge(int number) {
        return number % 2 == 0 ? EDGES[number / 2] : -EDGES[number / 2];
    }

    private static double argument(SplittableRandom random) {
        double unit = random.nextDouble(-1, 1);
        return switch (random.nextInt(8)) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> unit;
            case 2 -> 4 * unit;
            case 3 -> 760 * unit;
            case 4 -> Math.scalb(unit, random.nextInt(-70, 70));
            case 5 -> random.nextInt(-80, 80) / 2.0;
            case 6 ->
                (random.nextLong() >> random.nextInt(20, 64)) * (Math.PI / 2)
                        + Math.scalb(unit, -random.nextInt(10, 80));
            default -> edge(random.nextInt(2 * EDGES.length)) * (1 + Math.scalb(unit, -random.nextInt(55)));
        };
    }
}
