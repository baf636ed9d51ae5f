package org.stridelab.browser.build;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Json;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.PairingCode;
import org.stridelab.protocols.wire.Resumption;
import org.stridelab.protocols.wire.StationIdentity;
import org.teavm.jso.JSBody;

/** A program that tries what TeaVM by itself gets wrong. {@link SameAsTheJvmTest} runs it on all three platforms. */
public final class Probe {

    record Findings(Map<String, String> byName) {}

    record Sample(
            long seed, float weight, byte[] bytes, @Nullable String note, List<Command.Kind> kinds) {}

    private static final int ARGUMENTS = 200_000;
    private static final String ID = "2547537f-e1ad-47b7-8951-7a5def46ce96";

    private final Map<String, String> found = new TreeMap<>();
    private final double[] numbers = new double[ARGUMENTS + 1];

    private Probe() {
        double[] edges = {
            0.0, -0.0, 0.5, -0.5, 2.5, -1, 1, 1e-320, 3e9, -1e19, 1e300, Double.NEGATIVE_INFINITY, Double.NaN
        };
        Random random = new Random(1);
        for (int i = 0; i < numbers.length; i++) {
            double unit = 2 * random.nextDouble() - 1;
            numbers[i] = switch (random.nextInt(8)) {
                case 0 -> edges[random.nextInt(edges.length)];
                case 1 -> Math.scalb(unit, random.nextInt(140) - 70);
                case 2 -> 750 * unit;
                case 3, 4 -> unit;
                default -> 7 * unit;
            };
        }
    }

    public static void main(String[] arguments) {
        answer(Messages.toText(findings()));
    }

    static Findings findings() {
        Probe probe = new Probe();
        probe.functions();
        probe.operators();
        probe.texts();
        probe.json();
        probe.note("threads that wait for one lock", Threads::allGetTheLock);
        probe.note("interrupts", Threads::interrupts);
        return new Findings(probe.found);
    }

    @JSBody(params = "json", script = "dispatchEvent(new CustomEvent('stationchecked', {detail: json}));")
    private static native void answer(String json);

    private void functions() {
        hash("sin", (x, y) -> StrictMath.sin(x));
        hash("cos", (x, y) -> StrictMath.cos(x));
        hash("tan", (x, y) -> StrictMath.tan(x));
        hash("asin", (x, y) -> StrictMath.asin(x));
        hash("acos", (x, y) -> StrictMath.acos(x));
        hash("atan", (x, y) -> StrictMath.atan(x));
        hash("atan2", StrictMath::atan2);
        hash("exp", (x, y) -> StrictMath.exp(x));
        hash("expm1", (x, y) -> StrictMath.expm1(x));
        hash("log", (x, y) -> StrictMath.log(x));
        hash("log10", (x, y) -> StrictMath.log10(x));
        hash("log1p", (x, y) -> StrictMath.log1p(x));
        hash("sinh", (x, y) -> StrictMath.sinh(x));
        hash("cosh", (x, y) -> StrictMath.cosh(x));
        hash("tanh", (x, y) -> StrictMath.tanh(x));
        hash("pow", StrictMath::pow);
        hash("cbrt", (x, y) -> StrictMath.cbrt(x));
        hash("hypot", StrictMath::hypot);
        hash("sqrt", (x, y) -> Math.sqrt(x));
        hash("IEEEremainder", Math::IEEEremainder);
        hash("rint", (x, y) -> Math.rint(x));
        hash("round", (x, y) -> (double) Math.round(x) + Math.round((float) y));
        hash("floor and ceil", (x, y) -> Math.floor(x) * Math.ceil(y));
        hash("angles", (x, y) -> Math.toRadians(x) + Math.toDegrees(y));
        hash("min", Math::min);
        hash("max", Math::max);
        hash("signs", (x, y) -> Math.copySign(Math.abs(x), Math.signum(Double.isNaN(y) ? 1 : y)));
    }

    private void operators() {
        hash("minus", (x, y) -> -x);
        hash("zeros", (x, y) -> (0 - x) * (y + 0) + x * 0);
        hash("%", (x, y) -> x % y);
        hash("brackets", (x, y) -> x + (y + 0.1) + (x - y) + x * (y * 0.3) * (x / y));
        hash("floats", (x, y) -> ((float) x * 0.1f + (float) y) / 3 - (float) y % -(float) x);
        hash("(int)", (x, y) -> (double) (int) x + (int) (float) y);
        hash("(long)", (x, y) -> (double) (long) x + (float) (int) (long) y);
        hash("comparisons", (x, y) -> (x < y ? 1 : 0) + (x >= y ? 2 : 0) + (x == y ? 4 : 0) + 8 * Double.compare(x, y));
        note("draws", () -> {
            Random random = new Random(2);
            List<Integer> order = IntStream.range(0, 40).boxed().collect(Collectors.toList());
            Collections.shuffle(order, random);
            return order + " " + random.nextInt(1 << 20) + " " + random.nextLong() + " " + random.nextGaussian();
        });
    }

    private void texts() {
        StringBuilder printed = new StringBuilder();
        StringBuilder rounded = new StringBuilder();
        for (int i = 0; i < 3000; i++) {
            // Before Java 19, a few numbers beyond these are printed with a needless digit.
            if (Math.abs(numbers[i]) < 1e15 && Math.abs(numbers[i]) > 1e-300) {
                printed.append(Messages.toText(numbers[i])).append(" and " + numbers[i]);
                rounded.append(Decimals.format(numbers[i]))
                        .append(Double.doubleToLongBits(Decimals.rounded(numbers[i])));
            }
        }
        note("printed numbers", () -> Sha256.hex(printed.toString()));
        note("rounded numbers", () -> Sha256.hex(rounded.toString()));
        hash("numbers read back", (x, y) -> y > 6.9 ? Double.parseDouble(Double.toString(x)) : 0);
        note(
                "counted groups",
                () -> List.of(ID, ID + "0", ID.substring(0, 18) + ID.substring(23)).stream()
                        .map(text -> text.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"))
                        .toList());
        note("a typed code", () -> PairingCode.parse("acd\u00a0\u2013 efh").orElseThrow());
        note("an id's version", () -> UUID.randomUUID().toString().charAt(14));
    }

    private void json() {
        Instant time = Instant.ofEpochSecond(1_800_000_000, 120_000_000);
        Command skip = new Command(1, Command.Kind.SKIP, 3);
        write(
                new HeartbeatReply(
                        time,
                        true,
                        List.of(skip, new Command(2, Command.Kind.STOP, null)),
                        null,
                        4,
                        null,
                        "r",
                        List.of(UUID.fromString(ID))),
                HeartbeatReply.class);
        write(
                new Heartbeat(new StationIdentity(UUID.fromString(ID), "Lab"), null, 0, null, null, null, List.of()),
                Heartbeat.class);
        write(
                new Resumption(
                        List.of(1),
                        List.of(),
                        Map.of("b", "", "a", "\"\\/\n\u001f\u007f é \u05d0 \ud83d\ude00"),
                        Map.of(10, 1e7, 9, 1e-4),
                        -0.0,
                        Double.NaN,
                        Map.of(3, true),
                        null),
                Resumption.class);
        write(new Settings(Map.of("a.b", 2, "c", true, "d", "e")), Settings.class);
        write(
                new Sample(Long.MIN_VALUE + 1, 0.1f, new byte[] {-1, 2}, null, List.of(Command.Kind.PAUSE)),
                Sample.class);
        for (String bad : List.of(
                "",
                "null",
                "[]",
                "{",
                "{}",
                "{\"number\":1}",
                "{\"number\":1,\"kind\":\"fly\"}",
                "{\"number\":3e9,\"kind\":\"stop\"}",
                "{\"number\":1.0,\"kind\":\"stop\",\"new\":[{}]}")) {
            note("reading " + bad, () -> Messages.read(bad, Command.class));
        }
        note(
                "a constructor's refusal",
                () -> Messages.read("{\"id\":\"" + ID + "\",\"name\":\" \"}", StationIdentity.class));
        note(
                "a file",
                () -> lines(Json.PLATFORM.parse(
                        "// x\n{\"a\": [1, 5000000000,\n2.5e0,], /* y\n*/ \"a\": \"\\u00e9\", \"b\": null,}",
                        new Problems("f"))));
    }

    private static String lines(Json.Node node) {
        List<String> parts = new ArrayList<>();
        if (node.value() instanceof Json.Member[] members) {
            List.of(members).forEach(member -> parts.add(member.name() + "=" + lines(member.node())));
        } else if (node.value() instanceof Json.Node[] items) {
            List.of(items).forEach(item -> parts.add(lines(item)));
        } else {
            parts.add(node.value() + (node.value() instanceof Long ? "L" : ""));
        }
        return node.line() + ":" + parts;
    }

    private <T> void write(T message, Class<T> type) {
        note(
                "writing " + found.size(),
                () -> Messages.toText(message) + Messages.toText(Messages.read(Messages.toBytes(message), type)));
    }

    private void hash(String name, DoubleBinaryOperator function) {
        int hash = 0;
        for (int i = 0; i < ARGUMENTS; i++) {
            hash = Integer.rotateLeft(hash ^ Double.hashCode(function.applyAsDouble(numbers[i], numbers[i + 1])), 13)
                    * 0x9E3779B1;
        }
        found.put(name, Integer.toHexString(hash));
    }

    private void note(String name, Callable<Object> finding) {
        try {
            found.put(name, String.valueOf(finding.call()));
        } catch (MalformedMessageException e) {
            found.put(name, "refused: " + e.getMessage());
        } catch (Exception e) {
            found.put(name, "failed: " + e);
        }
    }
}
