package org.stridelab.browser.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserAgentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (X11; Linux x86_64; Quest 3S) AppleWebKit/537.36 OculusBrowser/40.1.0.9 Chrome/138.0.7204.179 VR Safari/537.36 | Meta Quest Browser 40.1 | Quest 3S
            (X11; Linux x86_64; PICO 4 OS5.8.2) AppleWebKit/537.36 PicoBrowser/3.3.38 Chrome/105.0.5195.68 VR Safari/537.36 | Pico Browser 3.3 | PICO 4
            (Android 12; Mobile VR; rv:121.0) Gecko/121.0 Firefox/121.0 Wolvic/1.6.1 | Wolvic 1.6 |
            (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0 | Edge 140.0 |
            (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.4 Safari/605.1.15 | Safari 18.4 |
            <script>Request</script> | an unknown browser |
            """)
    void onlyTheNamesOfTheBrowserAndTheHeadsetAreKept(String text, String browser, String headset) {
        assertThat(new UserAgent(text).browser()).isEqualTo(browser);
        assertThat(new UserAgent(text).headset()).isEqualTo(Optional.ofNullable(headset));
    }
}
