package org.stridelab.runtime.guide;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The life of the guide's two threads, and the order in which they end: a session is wound up before its thread is interrupted. */
final class GuideThreads {
    private static final long WINDING_UP_NANOS = 10_000_000_000L;
    private static final long SECOND_CLOSE_NANOS = 10_000_000_000L;

    private volatile boolean inSession;
    private volatile boolean quitting;
    private volatile boolean guarded = true;
    private volatile Optional<String> failure = Optional.empty();
    private long closedAtNanos = System.nanoTime() - SECOND_CLOSE_NANOS;

    void run(Guide.Work work, Runnable frame) throws IOException, InterruptedException {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        Thread worker = new Thread(task, "session");
        worker.start();
        try {
            while (worker.isAlive() && !quitting) {
                frame.run();
            }
        } catch (RuntimeException | Error e) {
            // The session hears of it, and keeps what it has recorded.
            failure = Optional.of("The station's display failed: " + e);
            throw e;
        } finally {
            windUp(worker);
        }
        rethrow(task);
    }

    void beginSession() {
        inSession = true;
    }

    /** Whether there was one. */
    boolean endSession() {
        boolean was = inSession;
        inSession = false;
        return was;
    }

    /** Whether closing the window quits. In a session that takes two clicks, since one may be a slip. */
    boolean close() {
        long now = System.nanoTime();
        if (!inSession || !guarded || now - closedAtNanos < SECOND_CLOSE_NANOS) {
            quit();
        }
        closedAtNanos = now;
        return quitting;
    }

    void allowClosing() {
        guarded = false;
    }

    void quit() {
        quitting = true;
    }

    boolean isQuitting() {
        return quitting;
    }

    Optional<String> failure() {
        return failure;
    }

    private void windUp(Thread worker) throws InterruptedException {
        quitting = true;
        long start = System.nanoTime();
        while (worker.isAlive() && inSession && System.nanoTime() - start < WINDING_UP_NANOS) {
            worker.join(10);
        }
        worker.interrupt();
        worker.join();
    }

    private static void rethrow(FutureTask<Boolean> task) throws IOException, InterruptedException {
        try {
            task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
        }
    }
}
