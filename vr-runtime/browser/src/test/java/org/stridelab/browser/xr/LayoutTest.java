package org.stridelab.browser.xr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            meta-quest-touch-plus oculus-touch-v3 oculus-touch generic-trigger-squeeze-thumbstick, TOUCH
            pico-4 generic-trigger-squeeze-thumbstick, TOUCH
            valve-index generic-trigger-squeeze-touchpad-thumbstick, INDEX
            microsoft-mixed-reality generic-trigger-squeeze-touchpad-thumbstick, MIXED_REALITY
            htc-vive generic-trigger-squeeze-touchpad, VIVE
            generic-trigger, SIMPLE
            """)
    void aControllerIsKnownByItsProfiles(String profiles, Layout layout) {
        assertThat(Layout.of(List.of(profiles.split(" ")))).isEqualTo(layout);
    }
}
