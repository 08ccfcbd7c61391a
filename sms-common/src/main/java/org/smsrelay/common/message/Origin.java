package org.smsrelay.common.message;

import org.jspecify.annotations.Nullable;

/** Who asked for a message, and the labels that they gave it. */
public record Origin(
        String sender,
        @Nullable String reference,
        @Nullable String idempotencyKey,
        @Nullable String resendOf) {

    public static final int MAX_REFERENCE = 200;
}
