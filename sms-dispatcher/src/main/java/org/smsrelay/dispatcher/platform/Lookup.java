package org.smsrelay.dispatcher.platform;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an attempt when its platform is asked about it.
 *
 * @param to in E.164
 * @param sentAt shortly before the call began
 * @param receiptId the platform's name for the attempt; absent when its answer was lost
 */
public record Lookup(
        String outId, String to, Instant sentAt, @Nullable String receiptId) {
    @Override
    public String toString() {
        return outId;
    }
}
