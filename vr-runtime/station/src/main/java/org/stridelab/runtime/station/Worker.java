package org.stridelab.runtime.station;

/** One of the station's own threads, which runs until it is closed. */
final class Worker implements AutoCloseable {
    interface Loop {
        void run() throws InterruptedException;
    }

    private final Thread thread;

    Worker(String name, Loop loop) {
        thread = new Thread(
                () -> {
                    try {
                        loop.run();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns when the thread has ended, so that it touches no file after the station's lock is given up. */
    @Override
    public void close() {
        thread.interrupt();
        boolean interrupted = Thread.interrupted();
        try {
            thread.join();
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
