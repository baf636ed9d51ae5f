package org.stridelab.server.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Type;
import org.stridelab.protocols.jackson.StudySchema;
import org.stridelab.protocols.questionnaires.QuestionnaireFormat;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StepFormat;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.study.StudyFormat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** That the forms, the validation, the differences and the schema all follow from the format's description. */
class FormatTest {
    private static final int TURNS = 16;
    private static final Path PLUGIN = Path.of("../examples/walking-in-place");

    static Stream<Study> studies() throws IOException {
        Catalogue withPlugin = Catalogue.builtIn()
                .withPlugin(
                        "plug-in", Files.readAllBytes(PLUGIN.resolve("src/main/resources/stridelab-technique.json")));
        return Stream.concat(
                StudyFile.EXAMPLES.stream().map(StudyFile::example),
                Stream.of(
                        Editing.everyKey(),
                        StudyFile.read("plug-in", Files.readAllBytes(PLUGIN.resolve("study.json")), withPlugin)));
    }

    /** Each control is overwritten and then typed in again as it was shown, which must bring the file back. */
    @ParameterizedTest
    @MethodSource("studies")
    void anExamplePassesTheSchemaAndGoesThroughTheFormsUnchanged(Study study) {
        String plain = StudyTree.parse(study.text()).toString();
        assertThat(schemaOf(StudySchema.of(study.catalogue())).validate(plain, InputFormat.JSON))
                .isEmpty();

        Editing editing = Editing.of(study);
        List<Control> given = editing.forms()
                .flatMap(Group::allControls)
                .filter(control -> control.place().isPresent()
                        && !control.locked()
                        && !control.place().value().isObject())
                .toList();
        for (Control control : given) {
            String shown = control.text();
            control.place().set("overwritten");
            control.showing("overwritten").take(shown);
        }
        JsonNode again = StudyTree.parse(editing.file());
        ObjectNode original = StudyTree.parse(plain.replace("\"course\":", "\"world\":"));
        if (!original.path("procedure").has("eachCondition")) {
            original.withObjectProperty("procedure")
                    .withArrayProperty("eachCondition")
                    .addObject()
                    .put("type", "trial");
        }
        assertThat(StudyTree.areEqual(again, original))
                .as("%s%n%s", again, original)
                .isTrue();
    }

    /** The study has every kind of part, so a field that is declared in any of them is tried here. */
    @Test
    void everyDeclaredFieldIsInTheFormTheValidationTheDifferencesAndTheSchema() throws IOException {
        Editing before = Editing.of(Editing.everyKey());
        Schema schema = schemaOf(StudySchema.of(Catalogue.builtIn()));
        List<Place> places = before.sheet().study().all().toList();
        assertThat(places)
                .extracting(place -> (Object) place.type())
                .containsAll(StepFormat.STEPS.kinds())
                .containsAll(((Entries) QuestionnaireFormat.ITEMS.type()).kinds());
        List<Place> fields = places.stream()
                .filter(place -> !(place.type() instanceof Part
                        || place.type() instanceof Entries
                        || place.type() == Type.Special.SETTINGS
                        || place.type() == Type.Special.COURSE))
                // These two have a control only once they are asked for.
                .filter(place -> place.isPresent()
                        || !(place.type() == Type.Special.ONLY || place.field().equals(StudyFormat.LEVEL_WORLD)))
                .filter(place -> !place.path().equals("id")
                        && !List.of("format", "task").contains(place.field().key()))
                .toList();
        assertThat(fields).hasSizeGreaterThan(90);
        // Several at a time, since forms take long to make. Those of one entry can hide each other, and are neighbours.
        for (int first = 0; first < TURNS; first++) {
            Editing after = before.copy();
            Map<String, Control> controls = after.forms()
                    .flatMap(Group::allControls)
                    .collect(Collectors.toMap(Control::name, control -> control, (one, other) -> one));
            List<String> paths = IntStream.iterate(first, at -> at < fields.size(), at -> at + TURNS)
                    .mapToObj(at -> fields.get(at).path())
                    .toList();
            paths.stream()
                    .map(controls::get)
                    .forEach(control -> control.take(
                            control.kind().equals("checkbox") ? (control.text().isEmpty() ? "true" : "") : "other"));
            assertThat(after.changesSince(before)).extracting(Change::path).containsAll(paths);
        }
        for (Place field : fields) {

            ObjectNode unfit = StudyTree.parse(before.file());
            Place.ofStudy(unfit)
                    .all()
                    .filter(place -> place.pathInFile().equals(field.pathInFile()))
                    .findFirst()
                    .orElseThrow()
                    .set(Typed.list(Stream.of()).add(Typed.object()));
            assertThatThrownBy(() -> StudyFile.read(
                            "unfit", unfit.toString().getBytes(StandardCharsets.UTF_8), Catalogue.builtIn()))
                    .hasMessageContaining(field.pathInFile());
            assertThat(schema.validate(unfit.toString(), InputFormat.JSON))
                    .as(field.path())
                    .isNotEmpty();
        }
    }

    @Test
    void aNewFieldIsOneDeclaration() {
        Part rest = Part.ofType("rest", "rest");
        Part day = Part.called("day");
        day.has(Field.of("steps", "Steps", Entries.of(1, 9, rest)));
        rest.has(Field.of("waterL", "Water", new Type.Decimal(0, 2, "l"))
                .orElse(0.5)
                .help("To drink."));

        String file = "{\"steps\": [{\"type\": \"rest\"}]}";
        Function<Place, Group> form = new PartForm(Editing.of("").sheet())::card;
        Place before = Place.root(day, StudyTree.parse(file));
        Identities.give(before, Place.root(day, Typed.object()), "");
        Place after = Place.root(day, (ObjectNode) before.value().deepCopy());
        Control water = form.apply(after).allControls().findFirst().orElseThrow();
        assertThat(List.of(water.label(), water.unit(), water.fallback(), water.help()))
                .containsExactly("Water", "l", "0.5", "To drink.");
        water.take("2,5");
        assertThat(Difference.between(form.apply(before), form.apply(after)))
                .containsExactly(new Change("steps[0].waterL", "Water of rest 1", "0.5", "2.5 l"));

        String tooMuch = file.replace("}]", ", \"waterL\": 2.5}]");
        JsonField read = JsonField.parse("day", tooMuch.getBytes(StandardCharsets.UTF_8), 100);
        day.read(read);
        assertThatThrownBy(read.problems()::throwIfAny)
                .hasMessageContaining("steps[0].waterL: must be a number from 0 to 2");
        Schema schema = schemaOf(JsonMapper.shared().writeValueAsString(day.schema()));
        assertThat(schema.validate(tooMuch, InputFormat.JSON))
                .singleElement()
                .asString()
                .contains("waterL");
        assertThat(schema.validate(tooMuch.replace("2.5", "2"), InputFormat.JSON))
                .isEmpty();
    }

    private static Schema schemaOf(String json) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(json);
    }
}
