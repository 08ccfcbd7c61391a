package org.smsrelay.api.limits;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * What a sender has used, as stored.
 *
 * @param version counts the writes, so that two copies of the API cannot spend the same room
 * @param paidUntil in epoch nanoseconds: when all that was taken would be through, had it gone evenly at the rate
 * @param tickets the latest idempotent requests. They bridge the moment until a request's reservation is stored.
 */
public record Usage(
        @BsonId String sender, long version, LocalDate day, int count, long paidUntil, List<Ticket> tickets) {
    public record Ticket(String request, @Nullable Instant turn) {}
}
