package org.smsrelay.phone.engine;

import java.time.Duration;

/**
 * How an engine behaves.
 *
 * @param mode {@code live} or {@code sandbox}; a task of another mode is never sent
 * @param gapPerPart the pause after a message, for each of its parts
 * @param partsPerHour the budget for any 60 minutes; a third of it is kept for codes
 * @param batch how many tasks to ask for at a time, 1 to 100
 * @param pollInterval from the start of one poll to the next while there is no work, and the pause after a network error
 * @param waitSeconds how long the bridge may hold a poll, 0 to 30
 * @param radioTimeout how long the radio has before a task is {@code unknown}
 */
public record Settings(
        String mode,
        Duration gapPerPart,
        int partsPerHour,
        int batch,
        Duration pollInterval,
        int waitSeconds,
        Duration radioTimeout) {
    /** For a real SIM. 3 s a part stays under Android's own limit of 30 parts a minute. */
    public static final Settings LIVE =
            new Settings("live", Duration.ofSeconds(3), 60, 3, Duration.ofSeconds(5), 5, Duration.ofSeconds(30));

    public Settings {
        require(mode.equals("live") || mode.equals("sandbox"), "mode must be live or sandbox");
        require(!gapPerPart.isNegative(), "gapPerPart must not be negative");
        require(partsPerHour >= 1, "partsPerHour must be at least 1");
        require(batch >= 1 && batch <= 100, "batch must be 1 to 100");
        require(pollInterval.toMillis() > 0, "pollInterval must be positive");
        require(waitSeconds >= 0 && waitSeconds <= 30, "waitSeconds must be 0 to 30");
        require(radioTimeout.toMillis() > 0, "radioTimeout must be positive");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
