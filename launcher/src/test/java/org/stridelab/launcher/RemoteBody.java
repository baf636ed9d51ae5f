package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.joml.Quaterniond;
import org.stridelab.server.Api;

/** A head and two Index controllers, moved through Monado's remote driver. Its latest packet wins, so states are held until seen. */
final class RemoteBody implements AutoCloseable {
    static final int LEFT = 136;
    static final int RIGHT = 256;
    static final int TRIGGER = 72;
    static final int FINGERS_ON_GRIP = 76;
    static final int SQUEEZE = 80;
    static final int STICK_X = 84;
    static final int STICK_Y = 88;
    static final int ACTIVE = 105;
    static final int A = 108;
    static final int B = 110;

    private static final int HEAD = 104;
    private static final int PACKET_BYTES = 376;

    private final SocketChannel socket;
    private final ByteBuffer packet = ByteBuffer.allocate(PACKET_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    RemoteBody(Path address) throws IOException {
        socket = SocketChannel.open(UnixDomainSocketAddress.of(address));
        // Monado sends its defaults, and then its state.
        for (int received = 0; received < 2; received++) {
            packet.clear();
            while (packet.hasRemaining()) {
                assertThat(socket.read(packet)).isPositive();
            }
        }
        hold(LEFT, ACTIVE, true);
        hold(RIGHT, ACTIVE, true);
        rest();
    }

    void head(double x, double y, double z, double yaw) throws IOException {
        pose(HEAD, x, y, z, new Quaterniond().rotationY(yaw));
    }

    void hand(int hand, double x, double y, double z) throws IOException {
        pose(hand, x, y, z, new Quaterniond());
    }

    void pose(int part, double x, double y, double z, Quaterniond turn) throws IOException {
        double[] values = {turn.x, turn.y, turn.z, turn.w, x, y, z};
        for (int index = 0; index < values.length; index++) {
            packet.putFloat(part + Float.BYTES * index, (float) values[index]);
        }
        send();
    }

    void pull(int hand, int axis, double amount) throws IOException {
        packet.putFloat(hand + axis, (float) amount);
        send();
    }

    void hold(int hand, int button, boolean down) throws IOException {
        packet.put(hand + button, (byte) (down ? 1 : 0));
        send();
    }

    void rest() throws IOException {
        pull(RIGHT, TRIGGER, 0);
        hand(LEFT, -0.2, 0.9, -0.1);
        hand(RIGHT, 0.2, 0.9, -0.1);
    }

    /** Clicks the button that is this far right of a panel's middle, until that has had its effect. */
    void click(double xM, Callable<Boolean> done) throws Exception {
        hand(RIGHT, xM, 1.3, -0.3);
        repeat(down -> pull(RIGHT, TRIGGER, down ? 1 : 0), done);
        rest();
    }

    /** Presses a button until that has had its effect. */
    void press(int hand, int button, Callable<Boolean> done) throws Exception {
        repeat(down -> hold(hand, button, down), done);
    }

    /** Reaches out to a point until that has had its effect. */
    void touch(double x, double y, double z, Callable<Boolean> done) throws Exception {
        repeat(out -> hand(RIGHT, x, y, out ? z : z + 0.3), done);
    }

    void swingUntil(Callable<Boolean> done) throws Exception {
        pull(RIGHT, TRIGGER, 1);
        Api.await("the swinging has got there", () -> {
            for (int step = 0; step < 30; step++) {
                double swingM = 0.3 * Math.sin(2 * Math.PI * System.nanoTime() / 1e9);
                hand(LEFT, -0.2, 1, swingM);
                hand(RIGHT, 0.2, 1, -swingM);
                Thread.sleep(10);
            }
            return done.call();
        });
        rest();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private interface Gesture {
        void set(boolean made) throws IOException;
    }

    /** A gesture is held for long, so that it is made again only if a slow frame missed its release. */
    private static void repeat(Gesture gesture, Callable<Boolean> done) throws Exception {
        Api.await("a gesture has had its effect", () -> {
            gesture.set(false);
            Thread.sleep(300);
            gesture.set(true);
            long end = System.nanoTime() + 6_000_000_000L;
            Api.await("it is time to try again", () -> done.call() || System.nanoTime() > end);
            return done.call();
        });
        gesture.set(false);
    }

    private void send() throws IOException {
        packet.clear();
        while (packet.hasRemaining()) {
            socket.write(packet);
        }
    }
}
