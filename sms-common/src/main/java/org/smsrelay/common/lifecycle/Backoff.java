package org.smsrelay.common.lifecycle;

import java.time.Duration;
import java.util.SplittableRandom;

/** Delays that grow. */
public final class Backoff {
    private Backoff() {}

    /**
     * {@code first}, doubled for each earlier try up to {@code longest}, plus up to a quarter more. The jitter comes
     * from {@code seed}, so that messages which failed together do not return together, and the result is repeatable.
     */
    public static Duration exponential(Duration first, long earlierTries, Duration longest, String seed) {
        Duration base = clamp(first.multipliedBy(1L << Math.min(earlierTries, 20)), first, longest);
        double jitter = new SplittableRandom(seed.hashCode() + earlierTries).nextDouble(0.25);
        return base.plusMillis((long) (base.toMillis() * jitter));
    }

    /** {@code least} wins where the bounds cross. */
    static Duration clamp(Duration value, Duration least, Duration most) {
        Duration capped = value.compareTo(most) > 0 ? most : value;
        return capped.compareTo(least) < 0 ? least : capped;
    }
}
