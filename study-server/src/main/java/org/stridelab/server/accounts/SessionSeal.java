package org.stridelab.server.accounts;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.util.SerializationUtils;
import org.stridelab.protocols.files.Sha256;

/**
 * A browser session's attributes as they are stored: encrypted with its cookie, since a new password or token waits
 * among them to be shown. Each is serialised apart, so one that a later release cannot read costs only itself.
 */
public final class SessionSeal {
    private static final Logger LOG = LoggerFactory.getLogger(SessionSeal.class);
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final ObjectInputFilter EXPECTED = ObjectInputFilter.Config.createFilter(
            "maxdepth=20;java.lang.*;java.time.*;java.util.*;java.util.concurrent.CopyOnWriteArrayList;"
                    + "org.springframework.util.*;org.springframework.web.servlet.FlashMap;"
                    + "org.springframework.security.web.**;org.stridelab.**;!*");

    private SessionSeal() {}

    public static byte[] seal(String id, Map<String, Object> attributes) {
        Map<String, byte[]> parts = new HashMap<>();
        attributes.forEach((name, value) -> parts.put(name, serialise(withoutSpring(value))));
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, id, nonce).doFinal(serialise(parts));
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no AES-GCM", e);
        }
    }

    /** What cannot be read is left out: at worst, somebody logs in again. */
    public static Map<String, Object> open(String id, byte[] content) {
        Map<String, Object> attributes = new HashMap<>();
        try {
            byte[] plain = cipher(Cipher.DECRYPT_MODE, id, content)
                    .doFinal(content, NONCE_BYTES, content.length - NONCE_BYTES);
            ((Map<?, ?>) deserialise(plain)).forEach((name, part) -> {
                try {
                    Object value = deserialise((byte[]) part);
                    attributes.put(
                            (String) name,
                            value instanceof Login login ? new SecurityContextImpl(login.authentication()) : value);
                } catch (IOException | ClassNotFoundException e) {
                    LOG.warn("A browser's {} cannot be read, and is dropped: {}", name, e.toString());
                }
            });
        } catch (GeneralSecurityException | IOException | ClassNotFoundException | IllegalArgumentException e) {
            LOG.warn("A browser's session cannot be read, so it is logged out: {}", e.toString());
        }
        return attributes;
    }

    /** A login must outlast an upgrade, whatever becomes of Spring Security's classes. */
    private static Object withoutSpring(Object value) {
        return value instanceof SecurityContext context
                        && context.getAuthentication() != null
                        && context.getAuthentication().getPrincipal() instanceof Login login
                ? login
                : value;
    }

    private static byte[] serialise(Object value) {
        return Objects.requireNonNull(SerializationUtils.serialize(value));
    }

    private static Object deserialise(byte[] bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(EXPECTED);
            return in.readObject();
        }
    }

    private static Cipher cipher(int mode, String id, byte[] nonceFirst) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(HexFormat.of().parseHex(Sha256.hex("key " + id)), "AES"),
                new GCMParameterSpec(TAG_BITS, nonceFirst, 0, NONCE_BYTES));
        return cipher;
    }
}
