package org.stridelab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.stridelab.browser.jdk.Missing;
import org.teavm.classlib.java.security.TMessageDigest;
import org.teavm.classlib.java.util.zip.TCRC32C;

/** What a browser gets in place of the JDK's code gives the JDK's results. */
class StandInsTest {

    @Test
    void hashesAndChecksumsAgreeAtEveryLengthAroundABlock() throws NoSuchAlgorithmException {
        Random random = new Random(1);
        TMessageDigest digest = TMessageDigest.getInstance("SHA-256");
        for (int length = 1; length < 300; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            digest.update(Arrays.copyOf(bytes, length / 2));
            assertThat(digest.digest(Arrays.copyOfRange(bytes, length / 2, length)))
                    .isEqualTo(MessageDigest.getInstance("SHA-256").digest(bytes));

            CRC32C expected = new CRC32C();
            expected.update(bytes, 1, length - 1);
            TCRC32C checksum = new TCRC32C();
            checksum.update(bytes, 1, length - 1);
            assertThat(checksum.getValue()).isEqualTo(expected.getValue());
        }
    }

    @Test
    void matchesAreFoundAndReplacedInOrder() {
        Pattern blank = Pattern.compile("<(\\w+)>");
        String text = "<a> of <bc> laps";

        assertThat(Missing.OfMatcher.results(blank.matcher(text)).map(MatchResult::group))
                .containsExactly("<a>", "<bc>");
        assertThat(Missing.OfMatcher.replaceAll(blank.matcher(text), found -> "$1" + found.start()))
                .isEqualTo("a0 of bc7 laps");
    }
}
