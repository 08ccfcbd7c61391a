package org.smsrelay.phone.engine;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Repeats steps, each on its own thread, whatever they throw. */
final class Loop {
    /** What a step returns when only a {@link #wake} can give it work. */
    static final long IDLE = Duration.ofMinutes(1).toMillis();

    interface Step {
        /** Returns how many milliseconds to rest, unless woken. */
        long run() throws IOException;
    }

    private final long pauseAfterError;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private long wakes;
    private volatile boolean stopped;

    Loop(Duration pauseAfterError) {
        this.pauseAfterError = pauseAfterError.toMillis();
    }

    void start(String name, Step step, Consumer<Exception> onError) {
        var thread = new Thread(() -> repeat(step, onError), name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    synchronized void wake() {
        wakes++;
        notifyAll();
    }

    /** Returns once every step has ended; {@code unblock} cuts short those that wait on the network. */
    void stop(Runnable unblock) {
        stopped = true;
        wake();
        unblock.run();
        try {
            for (var thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Step step, Consumer<Exception> onError) {
        try {
            while (!stopped) {
                long seen = wakes();
                try {
                    rest(step.run(), seen);
                } catch (IOException | RuntimeException e) {
                    if (!stopped) {
                        onError.accept(e);
                    }
                    rest(pauseAfterError, Long.MAX_VALUE);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized long wakes() {
        return wakes;
    }

    /** Waits until the time is up or there have been more wakes than {@code seen}. */
    private synchronized void rest(long millis, long seen) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (!stopped && wakes <= seen && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }
}
