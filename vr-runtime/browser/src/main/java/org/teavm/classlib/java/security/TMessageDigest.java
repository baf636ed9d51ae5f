package org.teavm.classlib.java.security;

import static java.lang.Integer.rotateRight;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** TeaVM takes this class for the JDK's {@code MessageDigest}. It has SHA-256 alone, written from FIPS 180-4. */
public final class TMessageDigest {
    private static final int BLOCK_BYTES = 64;
    private static final int[] START = fractionsOfPrimes(8, Math::sqrt);
    private static final int[] ROUNDS = fractionsOfPrimes(64, Math::cbrt);

    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    private TMessageDigest() {}

    public static TMessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (!algorithm.equals("SHA-256")) {
            throw new NoSuchAlgorithmException(algorithm);
        }
        return new TMessageDigest();
    }

    public void update(byte[] bytes) {
        message.writeBytes(bytes);
    }

    public byte[] digest(byte[] last) {
        update(last);
        return digest();
    }

    public byte[] digest() {
        int size = message.size();
        ByteBuffer padded = ByteBuffer.allocate(((size + Long.BYTES) / BLOCK_BYTES + 1) * BLOCK_BYTES);
        padded.put(message.toByteArray())
                .put((byte) 0x80)
                .putLong(padded.capacity() - Long.BYTES, 8L * size)
                .rewind();
        message.reset();
        int[] hash = START.clone();
        while (padded.hasRemaining()) {
            addBlock(padded, hash);
        }
        ByteBuffer result = ByteBuffer.allocate(32);
        IntStream.of(hash).forEach(result::putInt);
        return result.array();
    }

    private static void addBlock(ByteBuffer blocks, int[] hash) {
        int[] words = new int[ROUNDS.length];
        int[] v = hash.clone();
        for (int t = 0; t < words.length; t++) {
            words[t] = t < 16
                    ? blocks.getInt()
                    : smallSigma(words[t - 2], 17, 19, 10)
                            + words[t - 7]
                            + smallSigma(words[t - 15], 7, 18, 3)
                            + words[t - 16];
            int first = v[7] + bigSigma(v[4], 6, 11, 25) + ((v[4] & v[5]) ^ (~v[4] & v[6])) + ROUNDS[t] + words[t];
            int second = bigSigma(v[0], 2, 13, 22) + ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
            System.arraycopy(v, 0, v, 1, 7);
            v[4] += first;
            v[0] = first + second;
        }
        for (int at = 0; at < hash.length; at++) {
            hash[at] += v[at];
        }
    }

    private static int smallSigma(int word, int first, int second, int shift) {
        return rotateRight(word, first) ^ rotateRight(word, second) ^ (word >>> shift);
    }

    private static int bigSigma(int word, int first, int second, int third) {
        return rotateRight(word, first) ^ rotateRight(word, second) ^ rotateRight(word, third);
    }

    /** The first 32 bits after the point of each prime's root. */
    private static int[] fractionsOfPrimes(int count, DoubleUnaryOperator root) {
        return IntStream.iterate(2, number -> number + 1)
                .filter(number -> IntStream.range(2, number).allMatch(divisor -> number % divisor != 0))
                .limit(count)
                .map(prime -> (int) (long) (root.applyAsDouble(prime) * 0x1p32))
                .toArray();
    }
}
