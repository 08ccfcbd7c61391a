package org.smsrelay.common.work;

import com.mongodb.MongoCommandException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that must not be dropped pauses through an outage. */
public final class Retry {
    private static final Logger LOG = LoggerFactory.getLogger(Retry.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final long COMPLAINT_GAP_NANOS = Duration.ofSeconds(10).toNanos();
    private static final AtomicLong LAST_COMPLAINT = new AtomicLong(System.nanoTime() - COMPLAINT_GAP_NANOS);

    private Retry() {}

    /** Repeats {@code work} for as long as it ends in {@link Unavailable}. */
    public static void runUntilAvailable(Runnable work) {
        untilAvailable(() -> {
            work.run();
            return true;
        });
    }

    /** The same, for work that has a result. */
    public static <T> T untilAvailable(Supplier<T> work) {
        while (true) {
            try {
                return work.get();
            } catch (Unavailable outage) {
                complain(outage);
                sleep(PAUSE);
            }
        }
    }

    /** Ends in {@link CancellationException} when the thread is interrupted. */
    public static void sleep(Duration duration) {
        try {
            Thread.sleep(duration);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
    }

    /** Logs an outage now and then: thousands of workers may be waiting, and one line says it for all. */
    static void complain(Unavailable outage) {
        long last = LAST_COMPLAINT.get();
        long now = System.nanoTime();
        if (now - last >= COMPLAINT_GAP_NANOS && LAST_COMPLAINT.compareAndSet(last, now)) {
            Throwable cause = outage.getCause();
            LOG.warn("{} Waiting for it. ({})", outage.getMessage(), nameOf(cause));
        }
    }

    /** Its message may quote a document. */
    private static String nameOf(@Nullable Throwable cause) {
        return switch (cause) {
            case null -> "no cause";
            case MongoCommandException refused -> refused.getErrorCodeName();
            default -> cause.getClass().getSimpleName();
        };
    }
}
