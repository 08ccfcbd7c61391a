package org.smsrelay.api.alerts;

import java.time.Duration;

/** Somewhere that alerts go. */
interface Target {

    /** Returns only once the other side has taken it. */
    void deliver(Alert alert);

    /** The least time between two alerts. */
    default Duration gap() {
        return Duration.ZERO;
    }

    /** Its message is logged, so it has no cause: those of an HTTP client quote the URL. */
    final class NotDelivered extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotDelivered(String why) {
            super(why);
        }
    }
}
