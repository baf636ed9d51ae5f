package org.stridelab.runtime.station;

/** Ends the station's own threads. */
final class Threads {
    private Threads() {}

    /** Returns when the thread has ended, so that it touches no file after the station's lock is given up. */
    static void stop(Thread thread) {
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
