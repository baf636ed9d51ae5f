package org.stridelab.protocols.jackson;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.course.CourseFormat;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.orders.OrderScheme;
import org.stridelab.protocols.orders.OrderTable;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.PhaseFormat;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.protocols.world.WorldFormat;

/** The study format as a JSON Schema, with which editors complete and check a file. It checks each field by itself. */
public final class StudySchema {
    private StudySchema() {}

    /** With the settings of this catalogue. */
    public static String of(Catalogue catalogue) {
        Map<String, Object> settings = new HashMap<>();
        catalogue.settings().forEach(setting -> settings.put(setting.key(), of(setting)));
        catalogue.planted().forEach(setting -> settings.put(setting.key(), of(setting)));
        Map<String, Object> table =
                Type.listOf(1, OrderTable.MAX_ROWS, Map.of("type", "array", "items", Map.of("type", "string")));

        Map<String, Object> schema = new HashMap<>(StudyFormat.STUDY.schema());
        schema.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put("title", "A Stridelab study");
        Map<String, Object> course = CourseFormat.COURSE.schema();
        Map<String, Object> worldName = Map.of("type", "string", "examples", WorldFile.BUILT_IN);
        List<String> schemes =
                OrderScheme.NAMED.stream().map(OrderScheme::label).toList();
        schema.put(
                "$defs",
                Map.of(
                        "settings",
                        Map.of("type", "object", "properties", settings, "additionalProperties", false),
                        "course",
                        namedOr(CourseFile.BUILT_IN, course),
                        "world",
                        Map.of("anyOf", List.of(worldName, course, WorldFormat.WORLD.schema())),
                        "phase",
                        phases(catalogue, Descriptor.Kind.TASK),
                        "side-task",
                        phases(catalogue, Descriptor.Kind.SIDE_TASK),
                        "only",
                        Map.of(
                                "type",
                                "object",
                                "additionalProperties",
                                Map.of("type", List.of("string", "integer", "array"))),
                        "order",
                        namedOr(schemes, table)));
        return JacksonJson.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(schema);
    }

    private static Map<String, Object> namedOr(List<String> names, Map<String, Object> speltOut) {
        return Map.of("anyOf", List.of(Map.of("enum", names), speltOut));
    }

    /** The schema {@code false} allows nothing. */
    private static Object phases(Catalogue catalogue, Descriptor.Kind kind) {
        List<Map<String, Object>> tasks = catalogue.tasks().stream()
                .filter(task -> task.kind() == kind)
                .map(task -> PhaseFormat.of(task).schema())
                .toList();
        return tasks.isEmpty() ? false : Map.of("anyOf", tasks);
    }

    private static Map<String, Object> of(Setting setting) {
        Map<String, Object> schema = new HashMap<>(new Type.Declared(setting).schema());
        schema.put(
                "description", setting.description() + (setting.unit().isEmpty() ? "" : " In " + setting.unit() + "."));
        schema.put("default", setting.defaultValue());
        return schema;
    }
}
