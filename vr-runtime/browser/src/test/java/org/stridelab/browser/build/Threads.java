package org.stridelab.browser.build;

import java.util.ArrayList;
import java.util.List;

/** The {@link Probe}'s threads. */
final class Threads {

    private static final long PATIENCE_MS = 10_000;

    private Threads() {}

    @SuppressWarnings("ThreadPriorityCheck")
    static int allGetTheLock() throws InterruptedException {
        List<Thread> entered = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        synchronized (entered) {
            for (int i = 0; i < 3; i++) {
                threads.add(new Thread(() -> {
                    synchronized (entered) {
                        entered.add(Thread.currentThread());
                        // In a browser, only a method that can wait at all can wait for a lock.
                        Thread.yield();
                    }
                }));
                threads.get(i).start();
            }
            Thread.sleep(20);
        }
        for (Thread thread : threads) {
            thread.join(PATIENCE_MS);
        }
        return entered.size();
    }

    /** Before and during a wait and a sleep. */
    static List<String> interrupts() throws InterruptedException {
        List<String> outcomes = new ArrayList<>();
        for (boolean sleeps : List.of(false, true)) {
            for (boolean early : List.of(false, true)) {
                Thread thread = new Thread(() -> {
                    if (early) {
                        Thread.currentThread().interrupt();
                    }
                    outcomes.add(rest(sleeps));
                });
                thread.start();
                if (!early) {
                    Thread.sleep(20);
                    thread.interrupt();
                }
                thread.join(2 * PATIENCE_MS);
            }
        }
        return outcomes;
    }

    private static String rest(boolean sleeps) {
        Object lock = new Object();
        synchronized (lock) {
            try {
                if (sleeps) {
                    Thread.sleep(PATIENCE_MS);
                } else {
                    lock.wait(PATIENCE_MS);
                }
                return "not interrupted";
            } catch (InterruptedException e) {
                return "locked " + Thread.holdsLock(lock) + ", flagged " + Thread.interrupted();
            }
        }
    }
}
