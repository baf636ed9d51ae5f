package org.stridelab.browser.http;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stridelab.browser.jdk.Promises;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.client.Transport;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.browser.Window;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.typedarrays.ArrayBuffer;
import org.teavm.jso.typedarrays.Int8Array;

/** Talks to the server that the page came from. A call blocks its thread, so no callback of the page may make one. */
public final class Fetch implements Transport {

    /** What stands for any redirect, whose own status a browser keeps from the page. */
    private static final int REDIRECT = 302;

    private interface Headers extends JSObject {
        void set(String name, String value);
    }

    private interface Response extends JSObject {
        @JSProperty
        int getStatus();

        JSPromise<ArrayBuffer> arrayBuffer();
    }

    private interface AbortController extends JSObject {
        void abort();
    }

    /** Of the reply's headers, it has only the type. */
    @Override
    public Transport.Reply<byte[]> send(Transport.Request request, Duration patience) throws IOException {
        Headers headers = newHeaders();
        request.headers().forEach((name, value) -> headers.set(name, value));
        byte[] body = request.body();
        AbortController controller = newController();
        int timer = Window.setTimeout(() -> controller.abort(), (double) patience.toMillis());
        try {
            Response response = Promises.await(fetch(
                    request.url(),
                    request.method(),
                    headers,
                    body == null ? null : Int8Array.copyFromJavaArray(body),
                    controller));
            byte[] content = new Int8Array(Promises.await(response.arrayBuffer())).copyToJavaArray();
            return new Transport.Reply<>(
                    response.getStatus() == 0 ? REDIRECT : response.getStatus(),
                    Map.of("content-type", List.of(typeOf(response))),
                    content);
        } catch (RuntimeException e) {
            // A browser does not tell a page why a request failed.
            throw new UnreachableException(e);
        } finally {
            Window.clearTimeout(timer);
        }
    }

    /** The browser alone decides which certificate it believes. */
    @Override
    public Transport trusting(ServerKey key) {
        return this;
    }

    @JSBody(script = "return new Headers();")
    private static native Headers newHeaders();

    @JSBody(script = "return new AbortController();")
    private static native AbortController newController();

    @JSBody(params = "response", script = "return response.headers.get('Content-Type') || '';")
    private static native String typeOf(Response response);

    @JSBody(
            params = {"url", "method", "headers", "body", "controller"},
            script = "return fetch(url, {method: method, headers: headers, body: body, signal: controller.signal,"
                    + " redirect: 'manual', cache: 'no-store'});")
    private static native JSPromise<Response> fetch(
            String url, String method, Headers headers, @Nullable Int8Array body, AbortController controller);
}
