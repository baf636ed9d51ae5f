package org.stridelab.analysis.publishing;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.stridelab.analysis.export.CohortData;

/** Makes the labels that stand for participants. Without the secret, a label tells neither their code nor when they came. */
public final class Pseudonyms {
    /** Without vowels, a label spells no name, and no program reads it as a number or as missing. */
    private static final String LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

    private static final int LENGTH = 8;

    private final SecretKeySpec secret;

    public Pseudonyms(byte[] secret) {
        this.secret = new SecretKeySpec(secret, "HmacSHA256");
    }

    /** By code. Somebody who enrols later changes nobody's label, and the same code has another in each study. */
    Map<String, String> of(CohortData data) {
        Mac mac = mac();
        Map<String, String> labels = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (CohortData.Member member : data.members()) {
            byte[] hash = (data.study() + " " + member.code()).getBytes(StandardCharsets.UTF_8);
            do {
                hash = mac.doFinal(hash);
            } while (!taken.add(spelt(hash)));
            labels.put(member.code(), spelt(hash));
        }
        return labels;
    }

    private static String spelt(byte[] hash) {
        StringBuilder label = new StringBuilder();
        for (long rest = ByteBuffer.wrap(hash).getLong() >>> 1; label.length() < LENGTH; rest /= LETTERS.length()) {
            label.append(LETTERS.charAt((int) (rest % LETTERS.length())));
        }
        return label.toString();
    }

    private Mac mac() {
        try {
            Mac mac = Mac.getInstance(secret.getAlgorithm());
            mac.init(secret);
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime must have HmacSHA256", e);
        }
    }
}
