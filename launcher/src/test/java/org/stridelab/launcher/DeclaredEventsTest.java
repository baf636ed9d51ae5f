package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Measurements;
import org.stridelab.runtime.bench.SimulatedLap;

/** What is not declared is left out of the published events. */
class DeclaredEventsTest {
    @Test
    void aLapRecordsOnlyTheCausesThatAreDeclared() throws InterruptedException {
        Catalogue catalogue = Catalogue.builtIn();
        Map<String, List<String>> declared = Stream.of(
                        Measurements.common(), catalogue.firstTask().measurements())
                .flatMap(measurements -> measurements.events().stream())
                .collect(Collectors.groupingBy(
                        Measurements.Event::type,
                        Collectors.flatMapping(event -> event.causes().stream(), Collectors.toList())));

        List<TrialEvent> caused = SimulatedLap.run(catalogue.defaults(), 1).stretches().stream()
                .flatMap(stretch -> stretch.events().stream())
                .filter(event ->
                        !event.cause().isEmpty() && !declared.get(event.type()).isEmpty())
                .toList();

        assertThat(caused)
                .anyMatch(event -> event.type().equals("grab"))
                .allSatisfy(event -> assertThat(event.cause()).isIn(declared.get(event.type())));
    }
}
