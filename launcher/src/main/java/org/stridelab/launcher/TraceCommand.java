package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.launcher.trace.Trace;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trace",
        description =
                "Runs arm swing over recorded motion on flat ground, and prints its power, gait and speed as CSV.")
final class TraceCommand extends Subcommand {
    @Parameters(
            paramLabel = "INPUT.csv",
            description =
                    "Columns time_s, head_x to head_z, head_qx to head_qw, left_x to left_z, right_x to right_z, left_trigger and right_trigger, or a logger's names for them.")
    private Path file = Path.of("");

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as arm-swing.maxSpeedMps=5.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--column",
            paramLabel = "NAME=HEADING",
            description = "A column that is not found by itself, or its unit, such as time_ms=Clock.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(
            names = "--repeated",
            paramLabel = "first|last",
            description = "Which row counts where rows have one time but differ.")
    private Optional<Trace.Repeated> repeated = Optional.empty();

    @Mixin
    private OutputOption output = new OutputOption();

    @Override
    public Integer call() throws IOException {
        Settings settings = Catalogue.builtIn().resolve("--set", assignments);
        Trace trace = Trace.of(
                file.toString(), UserFiles.read(file, Trace.MAX_BYTES), new Trace.Layout(columns, repeated), settings);
        output.writeCsv(terminal, file, csv -> {
            csv.row(List.of("time_s", "swing_power", "gait", "speed_mps"));
            for (Trace.Row row : trace.rows()) {
                csv.text(Decimals.format(row.timeS(), 5))
                        .number(row.swingPower())
                        .number(row.gait())
                        .number(row.speedMps())
                        .endRow();
            }
        });
        terminal.say("Travelled " + Decimals.format(trace.distanceM(), 3) + " m."
                + (trace.pauses() == 0
                        ? ""
                        : " Gaps in the recording that were taken as pauses: " + trace.pauses() + "."));
        if (!trace.notes().isEmpty()) {
            terminal.note(String.join(" ", trace.notes()));
        }
        return 0;
    }
}
