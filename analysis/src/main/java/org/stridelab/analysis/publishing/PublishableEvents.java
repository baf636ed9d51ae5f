package org.stridelab.analysis.publishing;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Measurements;

/** The words that a published event may have: those that descriptors publish. A plug-in or a station can put any text into one. */
final class PublishableEvents {
    private final Set<String> types = new HashSet<>();
    private final Set<String> causes = new HashSet<>();
    private final Set<String> valueNames = new HashSet<>();

    PublishableEvents(Catalogue catalogue) {
        catalogue.tasks().forEach(task -> causes.add(task.name()));
        Stream.concat(
                        Stream.of(Measurements.common()),
                        catalogue.descriptors().stream().map(Descriptor::measurements))
                .flatMap(declared -> declared.events().stream())
                .filter(Measurements.Event::published)
                .forEach(event -> {
                    types.add(event.type());
                    causes.addAll(event.causes());
                    valueNames.addAll(event.values());
                });
    }

    Optional<TrialEvent> of(TrialEvent event) {
        if (!types.contains(event.type())) {
            return Optional.empty();
        }
        Map<String, Double> values = new HashMap<>(event.values());
        values.keySet().retainAll(valueNames);
        String cause = causes.contains(event.cause()) ? event.cause() : "";
        return Optional.of(new TrialEvent(
                event.tick(),
                event.timeS(),
                event.type(),
                event.stage(),
                event.x(),
                event.y(),
                event.z(),
                cause,
                values));
    }

    /** Of the controls, only the pauses' lengths, by which frames are timed. */
    static List<Control> resumes(Chunk chunk) {
        return chunk.controls().stream()
                .filter(control -> control.kind() == Control.Kind.RESUME)
                .map(control -> new Control(control.tick(), control.kind(), control.value(), ""))
                .toList();
    }
}
