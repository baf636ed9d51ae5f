package org.stridelab.launcher.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** Recorded head and hand motion, read from a table. */
final class MotionFile {
    private static final List<String> COLUMNS = List.of(
            "time_s",
            "head_x",
            "head_y",
            "head_z",
            "head_qx",
            "head_qy",
            "head_qz",
            "head_qw",
            "left_x",
            "left_y",
            "left_z",
            "right_x",
            "right_y",
            "right_z",
            "left_trigger",
            "right_trigger");
    private static final int HEAD = COLUMNS.indexOf("head_x");
    private static final int QUATERNION = COLUMNS.indexOf("head_qx");
    private static final int LEFT = COLUMNS.indexOf("left_x");
    private static final int TRIGGERS = COLUMNS.indexOf("left_trigger");
    private static final double FURTHEST_M = 100;
    private static final double LATEST_S = 4e9;

    private final Table table;
    private final int[] columns = new int[COLUMNS.size()];
    private final double[] factors = new double[COLUMNS.size()];
    private final List<Table.Row> kept = new ArrayList<>();

    MotionFile(String source, byte[] bytes, Trace.Layout layout) {
        Table.Limits limits = new Table.Limits(Trace.MAX_BYTES, 400_000, 6_400_000);
        table = Table.find(
                        source,
                        bytes,
                        limits,
                        row -> row.cells().stream()
                                        .flatMap(cell -> MotionHeading.of(cell).stream())
                                        .count()
                                > 1)
                .orElseGet(() -> Table.readForPreview(
                        source, bytes, limits, List.copyOf(layout.columns().values()), ""));
        findColumns(layout.columns());
        if (table.rows().isEmpty()) {
            table.problems().add(table.header().line(), "", "no rows of motion follow the header");
        }
        keepRows(layout.repeated());
        table.problems().throwIfAny();
    }

    List<String> notes() {
        return table.notes();
    }

    private void findColumns(Map<String, String> stated) {
        List<String> headings = table.headings();
        Map<Integer, MotionHeading> meanings = new TreeMap<>();
        IntStream.range(0, headings.size())
                .forEach(at -> MotionHeading.of(headings.get(at)).ifPresent(meaning -> meanings.put(at, meaning)));
        stated.forEach((name, heading) -> {
            MotionHeading meaning = MotionHeading.of(name)
                    .filter(known -> COLUMNS.contains(known.column()))
                    .orElseThrow(() -> new BadInputException(
                            "--column", Wording.quote(name) + " is not needed; " + Wording.didYouMean(name, COLUMNS)));
            int at = table.column(heading)
                    .orElseThrow(() -> new BadInputException(
                            "--column",
                            "there is no column " + Wording.quote(heading) + "; "
                                    + Wording.didYouMean(heading, headings)));
            meanings.put(at, new MotionHeading(meaning.column(), meaning.factor(), Integer.MAX_VALUE));
        });
        List<String> read = new ArrayList<>();
        int problems = table.problems().count();
        for (int which = 0; which < columns.length; which++) {
            String name = COLUMNS.get(which);
            List<Map.Entry<Integer, MotionHeading>> fitting = new ArrayList<>(meanings.entrySet());
            fitting.removeIf(entry -> !entry.getValue().column().equals(name));
            int surest = fitting.stream()
                    .mapToInt(entry -> entry.getValue().sureness())
                    .max()
                    .orElse(0);
            fitting.removeIf(entry -> entry.getValue().sureness() < surest);
            List<String> found =
                    fitting.stream().map(entry -> headings.get(entry.getKey())).toList();
            if (found.size() != 1) {
                table.problems()
                        .add(
                                table.header().line(),
                                "",
                                "the column " + name
                                        + (found.isEmpty()
                                                ? " is missing"
                                                : " could be any of " + Wording.quoted(found))
                                        + "; name its heading with --column " + name + "=HEADING");
                continue;
            }
            columns[which] = fitting.get(0).getKey();
            factors[which] = factor(columns[which], fitting.get(0).getValue().factor());
            if (factors[which] != 1 || !Table.plainHeading(found.get(0)).matches(Table.plainHeading(name) + "m?")) {
                read.add(Wording.quote(found.get(0)) + " as " + name
                        + (factors[which] == 1 ? "" : " (times " + Decimals.format(factors[which], 9) + ")"));
            }
        }
        if (table.problems().count() > problems) {
            throw table.problems().toException();
        }
        if (!read.isEmpty()) {
            table.note("Read " + String.join(", ", read) + ", with y up.");
        }
    }

    /** The unit may stand in the heading, or in a row below it. */
    private double factor(int column, double ofHeading) {
        List<String> headings = table.headingsOf(column);
        Optional<Double> below = headings.stream()
                .skip(1)
                .flatMap(cell -> MotionHeading.factorOf(cell).stream())
                .findFirst();
        if (below.orElse(ofHeading) != ofHeading
                && (ofHeading != 1 || headings.get(0).matches(".*\\P{L}[ms]\\W?"))) {
            table.reject(table.header(), column, "has another unit than the row below it; correct one of them");
        }
        return below.orElse(ofHeading);
    }

    /** A logger that is faster than the tracking writes a sample several times. */
    private void keepRows(Optional<Trace.Repeated> repeated) {
        double lastS = Double.NaN;
        for (Table.Row row : table.rows()) {
            double timeS = number(row, 0, -LATEST_S, LATEST_S);
            sample(row);
            if (timeS < lastS) {
                table.reject(row, columns[0], "must be later than in the row before");
            }
            if (timeS != lastS) {
                kept.add(row);
            } else if (repeated.equals(Optional.of(Trace.Repeated.LAST))) {
                kept.set(kept.size() - 1, row);
            } else if (repeated.isEmpty()
                    && IntStream.of(columns)
                            .skip(1)
                            .anyMatch(column -> !row.cell(column)
                                    .equals(kept.get(kept.size() - 1).cells().get(column)))) {
                table.reject(
                        row,
                        columns[0],
                        "is as in the row before, but the motion is not; say which row counts with --repeated first or --repeated last");
            }
            lastS = timeS;
        }
        if (kept.size() < table.rows().size()) {
            table.note("Rows that were passed over because they repeat a time: "
                    + (table.rows().size() - kept.size()) + ".");
        }
    }

    int rows() {
        return kept.size();
    }

    double timeS(int row) {
        return number(kept.get(row), 0, -LATEST_S, LATEST_S);
    }

    /** Samples take several times the room of their text, so each is made again when it is needed. */
    InputSample sample(int row) {
        return sample(kept.get(row));
    }

    private InputSample sample(Table.Row row) {
        InputSample sample = new InputSample();
        Quaterniond head = new Quaterniond(
                number(row, QUATERNION, -1.01, 1.01),
                number(row, QUATERNION + 1, -1.01, 1.01),
                number(row, QUATERNION + 2, -1.01, 1.01),
                number(row, QUATERNION + 3, -1.01, 1.01));
        if (Math.abs(head.lengthSquared() - 1) > 0.1) {
            table.reject(row, columns[QUATERNION + 3], "head_qx to head_qw must be a quaternion of length 1");
        }
        sample.setPose(Device.HEAD, position(row, HEAD), head);
        for (int side = 0; side < 2; side++) {
            Device hand = Device.HANDS.get(side);
            int first = LEFT + 3 * side;
            boolean lost = IntStream.range(first, first + 3).allMatch(i -> Table.isMissing(row.cell(columns[i])));
            if (!lost) {
                sample.setPose(hand, position(row, first), new Quaterniond());
            }
            String trigger = row.cell(columns[TRIGGERS + side]);
            sample.setAxis(
                    hand.trigger(),
                    trigger.equalsIgnoreCase("true")
                            ? 1
                            : trigger.equalsIgnoreCase("false") ? 0 : number(row, TRIGGERS + side, 0, 1));
        }
        return sample;
    }

    private Vector3d position(Table.Row row, int first) {
        return new Vector3d(
                number(row, first, -FURTHEST_M, FURTHEST_M),
                number(row, first + 1, -FURTHEST_M, FURTHEST_M),
                number(row, first + 2, -FURTHEST_M, FURTHEST_M));
    }

    private double number(Table.Row row, int which, double least, double most) {
        double value = table.number(row, columns[which]) * factors[which];
        if (value < least || value > most) {
            table.reject(
                    row,
                    columns[which],
                    "must be from " + Decimals.format(least) + " to " + Decimals.format(most) + ", not "
                            + row.cell(columns[which]) + (which == 0 ? "; " + Trace.OTHER_UNIT : ""));
        }
        return value;
    }
}
