package org.stridelab.runtime.client;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.ServerKey;

/** The platform's HTTP. It follows no redirect and never sends a body twice. Several threads use it. */
public interface Transport {
    /** Only a GET has no body. */
    @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
    record Request(String method, String url, Map<String, String> headers, byte @Nullable [] body) {
        public static Request get(String url) {
            return new Request("GET", url, Map.of(), null);
        }

        public static Request of(String method, String url, String type, byte[] body) {
            return new Request(method, url, Map.of("Content-Type", type), body);
        }

        public Request bearer(String token) {
            return with(Map.of("Authorization", "Bearer " + token));
        }

        public Request with(Map<String, String> more) {
            Map<String, String> all = new TreeMap<>(headers);
            all.putAll(more);
            return new Request(method, url, all, body);
        }
    }

    /** An answer of any status. The headers' names are in lower case. */
    record Reply<B>(int status, Map<String, List<String>> headers, B body) {
        /** Whatever its parameters, such as the charset. */
        public boolean hasType(String mediaType) {
            return headers.getOrDefault("content-type", List.of()).stream()
                    .anyMatch(type -> type.startsWith(mediaType));
        }

        /** Problem details are how the server itself refuses, unlike a proxy or a captive portal. */
        public boolean isProblem() {
            return hasType("application/problem+json");
        }
    }

    /** Nothing listens at the address. */
    final class UnreachableException extends IOException {
        public UnreachableException(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** Something answers at the address, but not in HTTP. */
    final class NotHttpException extends IOException {
        public NotHttpException(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** Waits at most so long for the whole reply. It throws a {@link WrongServer} if waiting will not help. */
    Reply<byte[]> send(Request request, Duration patience) throws IOException, InterruptedException;

    /** One that also believes a server with this key, whatever its certificate says. */
    Transport trusting(ServerKey key);
}
