package org.smsrelay.phone.gateway;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.smsrelay.phone.engine.Settings;

/**
 * The pace that a person may set. Whatever it is, the engine keeps within Android's 30 parts a minute.
 *
 * @param gapSeconds the pause after a message, for each of its parts
 * @param perHour parts in any 60 minutes
 * @param perDay parts in any 24 hours; absent for no daily cap
 */
public record Limits(
        int pollSeconds,
        int gapSeconds,
        int perHour,
        @Nullable Integer perDay) {
    private static final int LEAST_POLL = 1;
    private static final int MOST_POLL = 30;
    private static final int LEAST_GAP = 2;
    private static final int MOST_GAP = 60;
    private static final int MOST_PER_HOUR = 1000;
    private static final int MOST_PER_DAY = 10_000;

    public static final Limits DEFAULT = new Limits(5, 3, 60, null);
    public static final Limits LEAST = new Limits(LEAST_POLL, LEAST_GAP, 1, 1);
    public static final Limits MOST = new Limits(MOST_POLL, MOST_GAP, MOST_PER_HOUR, MOST_PER_DAY);

    public Limits {
        require("pollSeconds", pollSeconds, LEAST_POLL, MOST_POLL);
        require("gapSeconds", gapSeconds, LEAST_GAP, MOST_GAP);
        require("perHour", perHour, 1, MOST_PER_HOUR);
        if (perDay != null) {
            require("perDay", perDay, 1, MOST_PER_DAY);
        }
    }

    /** The bridge holds each poll for the whole interval, so a new task comes at once. */
    Settings settings() {
        var live = Settings.LIVE;
        return new Settings(
                live.mode(),
                Duration.ofSeconds(gapSeconds),
                perHour,
                perDay,
                live.batch(),
                Duration.ofSeconds(pollSeconds),
                pollSeconds,
                live.radioTimeout());
    }

    private static void require(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " must be " + least + " to " + most);
        }
    }
}
