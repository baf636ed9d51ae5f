package org.stridelab.launcher;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.stridelab.server.https.MadeUpCertificate;

/** One address before a server that speaks HTTPS, at which a test can have different things answer. */
final class Relay implements AutoCloseable {
    private interface Side {
        Socket open(Socket plain) throws IOException;
    }

    private record Sides(Side caller, Side server) {}

    private static final SSLContext TRUSTING = MadeUpCertificate.trustingAny();

    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Queue<Socket> open = new ConcurrentLinkedQueue<>();
    private final ByteArrayOutputStream heard = new ByteArrayOutputStream();
    private final URI server;
    private volatile Sides sides;

    Relay(URI server) throws IOException {
        this.server = server;
        passOn();
        inBackground(() -> {
            while (!door.isClosed()) {
                Socket caller = door.accept();
                open.add(caller);
                inBackground(() -> connect(caller));
            }
            return null;
        });
    }

    URI address(String scheme) {
        return URI.create(scheme + "://127.0.0.1:" + door.getLocalPort());
    }

    /** The caller meets the server itself. */
    void passOn() throws IOException {
        change(new Sides(plain -> plain, plain -> plain));
    }

    void speakPlainHttp() throws IOException {
        change(new Sides(plain -> plain, this::secure));
    }

    /** As a proxy does, or a machine in between. */
    void show(MadeUpCertificate certificate) throws IOException {
        SSLContext own = certificate.serving();
        change(new Sides(plain -> own.getSocketFactory().createSocket(plain, null, true), this::secure));
    }

    /** What it could read of the callers' requests since the last change. */
    String heard() {
        return heard.toString(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        door.close();
        change(sides);
    }

    private void change(Sides next) throws IOException {
        sides = next;
        for (Socket socket = open.poll(); socket != null; socket = open.poll()) {
            socket.close();
        }
        heard.reset();
    }

    private Socket secure(Socket plain) throws IOException {
        return TRUSTING.getSocketFactory().createSocket(plain, server.getHost(), server.getPort(), true);
    }

    private Object connect(Socket plainCaller) throws IOException {
        Sides now = sides;
        try (plainCaller;
                Socket plainServer = new Socket(server.getHost(), server.getPort())) {
            plainCaller.setTcpNoDelay(true);
            plainServer.setTcpNoDelay(true);
            Socket caller = now.caller().open(plainCaller);
            Socket behind = now.server().open(plainServer);
            inBackground(() -> {
                try (plainCaller) {
                    return behind.getInputStream().transferTo(caller.getOutputStream());
                }
            });
            byte[] part = new byte[16_384];
            for (int size; (size = caller.getInputStream().read(part)) > 0; ) {
                heard.write(part, 0, size);
                behind.getOutputStream().write(part, 0, size);
            }
            return null;
        }
    }

    /** A connection that breaks just ends. */
    private static void inBackground(Callable<Object> work) {
        Thread thread = new Thread(new FutureTask<>(work), "relay");
        thread.setDaemon(true);
        thread.start();
    }
}
