package org.smsrelay.phone.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How an engine behaves.
 *
 * @param mode {@code live} or {@code sandbox}; a task of another mode is never sent
 * @param gapPerPart the pause after a message, for each of its parts
 * @param partsPerHour the budget for any 60 minutes; a third of it is kept for codes
 * @param partsPerDay the same for any 24 hours; absent for no daily cap
 * @param batch how many tasks to ask for at a time, 1 to 100
 * @param pollInterval from the start of one poll to the next while there is no work, and the pause after a network error
 * @param waitSeconds how long the bridge may hold a poll, 0 to 30
 * @param radioTimeout how long the radio has before a task is {@code unknown}
 */
public record Settings(
        String mode,
        Duration gapPerPart,
        int partsPerHour,
        @Nullable Integer partsPerDay,
        int batch,
        Duration pollInterval,
        int waitSeconds,
        Duration radioTimeout) {
    /** For a real SIM. */
    public static final Settings LIVE =
            new Settings("live", Duration.ofSeconds(3), 60, null, 3, Duration.ofSeconds(5), 5, Duration.ofSeconds(30));

    public Settings {
        require(mode.equals("live") || mode.equals("sandbox"), "mode must be live or sandbox");
        require(!gapPerPart.isNegative(), "gapPerPart must not be negative");
        require(partsPerHour >= 1, "partsPerHour must be at least 1");
        require(partsPerDay == null || partsPerDay >= 1, "partsPerDay must be at least 1");
        require(batch >= 1 && batch <= 100, "batch must be 1 to 100");
        require(pollInterval.toMillis() > 0, "pollInterval must be positive");
        require(waitSeconds >= 0 && waitSeconds <= 30, "waitSeconds must be 0 to 30");
        require(radioTimeout.toMillis() > 0, "radioTimeout must be positive");
    }

    /** Only a real SIM is held to Android's limit, and paused by failures: a simulated one has nobody to resume it. */
    boolean realSim() {
        return mode.equals("live");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
