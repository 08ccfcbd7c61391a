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
    /** For a query that is made only to see whether it is answered. The number is China Mobile's service line. */
    public static Lookup probe(Instant now) {
        return new Lookup("probe", "+8613800138000", now, null);
    }

    @Override
    public String toString() {
        return outId;
    }
}
