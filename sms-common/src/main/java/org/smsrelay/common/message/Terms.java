package org.smsrelay.common.message;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When and how a message may be sent.
 *
 * @param channel the only channel that may carry it, if the sender named one
 */
public record Terms(
        Instant sendAt,
        Instant expiresAt,
        Priority priority,
        @Nullable String channel,
        int maxRetries) {}
