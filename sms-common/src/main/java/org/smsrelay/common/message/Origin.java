package org.smsrelay.common.message;

import org.jspecify.annotations.Nullable;

/**
 * Who asked for a message, and the labels that they gave it.
 *
 * @param list the same for messages that differ only in their recipient, and so may share a call to a platform
 */
public record Origin(
        String sender,
        @Nullable String reference,
        @Nullable String idempotencyKey,
        @Nullable String resendOf,
        @Nullable Callback callback,
        @Nullable String list) {
    /** Where this message's events go, signed with the secret of the key that sent it. */
    public record Callback(String url, String keyId) {}

    public static final int MAX_REFERENCE = 200;
}
