package org.stridelab.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.export.TableColumns;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "orders",
        description = "Prints as CSV the orders that participants get if nobody withdraws. This uses up nothing.")
final class OrdersCommand extends PluginCommand {
    @Parameters(paramLabel = "STUDY.json", description = "The study file.")
    private Path file = Path.of("");

    @Option(
            names = "--participants",
            paramLabel = "N",
            required = true,
            description = "How many, in the order in which they start.")
    private int participants;

    @Mixin
    private OutputOption output = new OutputOption();

    @Override
    public Integer call() throws IOException {
        requireRange("--participants", participants, 1, 10_000);
        Study study = readStudy(file);
        output.writeCsv(terminal, file, csv -> writeOrders(study, csv));
        study.fullSet().stream()
                .filter(size -> participants % size != 0)
                .forEach(size ->
                        terminal.say("Note: The orders are balanced with a multiple of " + size + " participants."));
        study.allocation()
                .balancedWithin()
                .ifPresent(column -> terminal.say(
                        "Note: These are for participants who all have the same " + column + " in the roster."));
        return 0;
    }

    private void writeOrders(Study study, CsvRows csv) {
        boolean blocks = study.orders().shape().repeats();
        List<String> header = new ArrayList<>(List.of("participant", "position", "condition"));
        header.addAll(study.design().factorNames());
        csv.row(TableColumns.joined(header, "order", blocks ? List.of("block") : List.of()));
        Counterbalancer balancer = study.counterbalancer(Cohort.REAL);
        for (int draw = 0; draw < participants; draw++) {
            Assignment assignment = balancer.next(draw);
            balancer.take(assignment);
            int position = 0;
            Map<String, Integer> met = new HashMap<>();
            for (Condition condition : study.conditionsFor(assignment)) {
                csv.text(Cohort.REAL.generatedCode(draw + 1))
                        .integer(++position)
                        .text(condition.name());
                condition.levels().values().forEach(csv::text);
                if (blocks) {
                    csv.integer(met.merge(condition.name(), 1, Integer::sum));
                }
                csv.endRow();
            }
        }
    }
}
