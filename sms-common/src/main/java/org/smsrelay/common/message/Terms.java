package org.smsrelay.common.message;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When and how a message may be sent.
 *
 * @param channel the only channel that may carry it, if the sender named one
 * @param drill whether every platform refuses it without being called
 */
public record Terms(
        Instant sendAt,
        Instant expiresAt,
        Priority priority,
        @Nullable String channel,
        int maxRetries,
        boolean drill) {}
