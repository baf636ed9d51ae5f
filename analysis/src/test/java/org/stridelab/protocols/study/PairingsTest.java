package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;

class PairingsTest {
    private static final String REACH = "{'task': 'reach', 'targets': [{'lengthM': 3}]}";
    private static final String N_BACK = "'sideTasks': [{'task': 'n-back'}]";
    private static final String TWO_TECHNIQUES = """
            'factors': [{'name': 'way', 'assignment': 'within', 'levels': [
              {'name': 'stick', 'settings': {'technique': 'continuous'}}, {'name': 'drive', 'settings': {'technique': 'cart'}}]}]""";

    private static Study read(Catalogue catalogue, String members, String step) {
        String file = "{'format': 1, 'id': 's', " + members + ",\n'procedure': {'eachCondition': [{'type': 'trial',\n"
                + step + "}]}}";
        return StudyFile.read("s.json", file.replace('\'', '"'), catalogue);
    }

    private static Study read(String settings, String step) {
        return read(Catalogue.builtIn(), "'settings': {" + settings + "}", step);
    }

    private static Catalogue withTask(String declared) {
        String descriptor = "{'task': 'shoot', 'class': 'Shoot', 'description': 'Shoot.', 'instructions': 'Shoot.', "
                + declared + "}";
        return Catalogue.builtIn()
                .withPlugin("shoot.json", descriptor.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void aPairThatNeedsTheSameControlIsNamedWithItsLineAndTheSettingsThatCauseIt() {
        assertThatThrownBy(() -> read("", N_BACK))
                .hasMessageContainingAll(
                        "3",
                        "sideTasks",
                        "the technique arm-swing and the side task n-back (with n-back.button trigger) cannot work together, since both need the trigger");
        assertThatThrownBy(() -> read("'technique': 'teleport', 'teleport.button': 'trigger'", N_BACK))
                .hasMessageContaining("the technique teleport (with teleport.button trigger) and");
        assertThatThrownBy(() -> read("'technique': 'grab-move', 'n-back.button': 'grip'", N_BACK))
                .hasMessageContaining("both need the grip");
        assertThatThrownBy(() -> read("'technique': 'cart', 'hands.input': 'gamepad', 'n-back.button': 'grip'", N_BACK))
                .hasMessageContaining("hands.input gamepad, which has no grip");
        assertThatThrownBy(() -> read(Catalogue.builtIn(), TWO_TECHNIQUES, N_BACK))
                .hasMessageContaining("the technique cart and");
    }

    @Test
    void whatNeverRunsAtOnceDoesNotClash() {
        String triangle = "'phases': [" + REACH + ", {'task': 'point'}]";

        assertThat(read("", triangle).tasks()).hasSize(2);
        assertThat(read("'technique': 'teleport'", triangle + ", " + N_BACK).tasks())
                .hasSize(3);
        assertThat(read("", "'sideTasks': [{'task': 'n-back', 'settings': {'n-back.button': 'grip'}}]")
                        .tasks())
                .hasSize(2);
        assertThat(read(
                                Catalogue.builtIn(),
                                TWO_TECHNIQUES,
                                "'sideTasks': [{'task': 'n-back', 'only': {'way': ['stick']}}]")
                        .tasks())
                .hasSize(2);
    }

    @Test
    void aPlugInIsCheckedByItsDescriptorAlone() {
        Catalogue catalogue = withTask("'uses': [{'control': 'trigger'}]");
        String shooting = "'phases': [{'task': 'shoot'}, {'task': 'shoot'}]";
        String stick = "'settings': {'technique': 'continuous'}";

        assertThat(read(catalogue, stick, shooting).tasks()).hasSize(1);
        assertThatThrownBy(() -> read(catalogue, "'seed': 1", shooting))
                .hasMessageContaining("the technique arm-swing and the task shoot");
        assertThatThrownBy(() -> read(catalogue, stick, shooting + ", " + N_BACK))
                .hasMessageContaining("the task shoot and the side task n-back");
        assertThatThrownBy(() -> withTask("'uses': [{'control': 'grip', 'when': ['shoot.buton=grip']}]"))
                .hasMessageContaining("is no value of a setting");
    }

    @Test
    void aPlantedValueIsStoredOnlyWhereTheStudySetsIt() {
        Catalogue catalogue = withTask(
                "'settings': [{'key': 'planted.shoot.aim', 'type': 'flag', 'default': true, 'description': 'Aim.'}]");
        Study study = read(
                catalogue,
                "'settings': {'planted.shoot.aim': false}",
                "'phases': [{'task': 'shoot'}, {'task': 'point'}]");

        assertThat(study.trials().flatMap(trial -> trial.setup().settings().values().keySet().stream()))
                .filteredOn(Setting::isPlanted)
                .containsExactly("planted.shoot.aim");
        assertThat(catalogue.settings()).map(Setting::key).noneMatch(Setting::isPlanted);
    }
}
