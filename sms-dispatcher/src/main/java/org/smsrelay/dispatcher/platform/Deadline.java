package org.smsrelay.dispatcher.platform;

import java.time.Clock;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A request to send must leave before this. Looking up a name, connecting and TLS can take seconds, so it is checked
 * after them, with nothing left to do but to write.
 */
public record Deadline(Instant at, Clock clock) {
    private static final ThreadLocal<@Nullable Deadline> OF_THIS_THREAD = new ThreadLocal<>();

    /** Nothing was sent. An adapter lets this out of {@link Platform#send}. */
    public static final class Passed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** @throws Passed if it is too late */
    public void check() {
        if (!clock.instant().isBefore(at)) {
            throw new Passed();
        }
    }

    /** For an SDK that hands nothing of ours down to its HTTP client, which then calls {@link #checkCurrent}. */
    public <T> T during(Supplier<T> call) {
        OF_THIS_THREAD.set(this);
        try {
            return call.get();
        } finally {
            OF_THIS_THREAD.remove();
        }
    }

    /** Does nothing outside {@link #during}, as in a query. */
    public static void checkCurrent() {
        Deadline current = OF_THIS_THREAD.get();
        if (current != null) {
            current.check();
        }
    }
}
