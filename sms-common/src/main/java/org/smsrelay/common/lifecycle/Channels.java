package org.smsrelay.common.lifecycle;

import java.time.Duration;
import java.util.List;

/**
 * The channels as they stand for one message now.
 *
 * @param platforms in the order in which they are tried
 */
public record Channels(List<PlatformState> platforms, boolean phonePaired) {
    /** For the services that never choose a channel. */
    public static final Channels NONE = new Channels(List.of(), false);

    /** A configured platform; {@code timeout} is the longest that a call to it takes. */
    public record PlatformState(String name, Duration timeout) {}
}
