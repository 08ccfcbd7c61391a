package org.smsrelay.api.batches;

import java.util.List;

/**
 * What a file came to.
 *
 * @param total the messages to send
 * @param rejected the first of {@code rejectedCount}
 * @param repeated the first of {@code repeatedCount}
 */
public record Tally(
        int total,
        long segments,
        int rejectedCount,
        int repeatedCount,
        List<Skipped> rejected,
        List<Skipped> repeated) {
    public record Skipped(int row, String reason) {}
}
