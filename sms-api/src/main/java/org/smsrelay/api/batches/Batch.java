package org.smsrelay.api.batches;

import com.mongodb.client.model.Filters;
import java.time.Instant;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.smsrelay.api.accept.Rows;
import org.smsrelay.common.current.Current;

/**
 * A batch as stored. Its rows are in {@link Pages}, and its id is the reference of its messages.
 *
 * @param claim unique; the same for uploads with the same sender and idempotency key
 * @param fingerprint of the file and the fields
 * @param fed how many of the pages the broker has confirmed
 * @param workAt when the {@link Feeder} is to take it up next; absent when nothing is left to do
 */
public record Batch(
        @BsonId String id,
        String claim,
        String fingerprint,
        String fileName,
        Rows.Order order,
        Tally tally,
        int pages,
        int fed,
        @Nullable Instant workAt,
        @Nullable Instant cancelledAt) {
    /** Its messages in {@code current}. A resend has the same reference, but a later id. */
    Bson messages() {
        Instant at = order.stamp().acceptedAt();
        return Filters.and(
                Filters.eq("reference", id), Current.acceptedSince(at), Current.acceptedBefore(at.plusMillis(1)));
    }
}
