package org.smsrelay.dispatcher.platform.tencent;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Keeps the queries of all dispatchers together under the 20 a second that Tencent allows. */
final class QueryPace {
    /** A little over a twentieth of a second, since calls do not arrive as evenly as they leave. */
    private static final Duration GAP = Duration.ofMillis(55);

    private final IntSupplier dispatchers;
    private final Clock clock;
    private Instant nextTurn = Instant.EPOCH;

    QueryPace(IntSupplier dispatchers, Clock clock) {
        this.dispatchers = dispatchers;
        this.clock = clock;
    }

    /** Takes the next turn and gives the wait for it, unless that would be longer than {@code patience}. */
    synchronized Optional<Duration> reserve(Duration patience) {
        Instant now = clock.instant();
        Instant turn = nextTurn.isAfter(now) ? nextTurn : now;
        Duration wait = Duration.between(now, turn);
        if (wait.compareTo(patience) > 0) {
            return Optional.empty();
        }
        nextTurn = turn.plus(GAP.multipliedBy(Math.max(1, dispatchers.getAsInt())));
        return Optional.of(wait);
    }
}
