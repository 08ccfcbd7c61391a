package org.smsrelay.common.schema;

import java.time.Duration;
import java.util.List;
import org.smsrelay.common.work.Retry;
import org.springframework.data.domain.Sort;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.index.Index;
import org.springframework.stereotype.Component;

/**
 * Creates the indexes before a service takes any work. They have MongoDB's default names, and one that exists is left
 * alone. The message index and the log create their own, since a rebuild and a new month need them again.
 */
@Component
final class CollectionIndexes {
    private static final Duration BATCHES = Duration.ofDays(30);

    private record Declared(String collection, Index index) {}

    private static final List<Declared> ALL = List.of(
            ttl("alert_outbox", "alert.at", Retention.ALERTS),
            new Declared("approvals", ascending("state").on("_id", Sort.Direction.ASC)),
            new Declared("approvals", ascending("unsent").sparse()),
            // An approval must not go before its batch.
            ttl("approvals", "request.expiresAt", BATCHES.plusDays(1)),
            new Declared("audit", ascending("lookUp").on("_id", Sort.Direction.ASC)),
            new Declared("audit", ascending("numberHash").sparse()),
            new Declared("audit", ascending("team").on("_id", Sort.Direction.ASC)),
            new Declared("batches", ascending("claim").unique()),
            new Declared("batches", ascending("turn").unique().sparse()),
            new Declared("batches", ascending("workAt").sparse()),
            new Declared("batches", ascending("order.sender").on("_id", Sort.Direction.ASC)),
            ttl("batches", "order.expiresAt", BATCHES),
            // A batch must not outlive its pages.
            ttl("batch_pages", "expiresAt", BATCHES.plusDays(1)),
            ttl("breakers", "closedAt", Duration.ofDays(30)),
            ttl("code_limits", "latest", Duration.ofDays(2)),
            new Declared("code_limits", ascending("numberHash")),
            ttl("code_peaks", "day", Duration.ofDays(30)),
            ttl("deliveries", "failedAt", Duration.ofDays(30)),
            new Declared("deliveries", ascending("status").on("_id", Sort.Direction.ASC)),
            new Declared(
                    "deliveries",
                    ascending("job.receiver.owner")
                            .on("status", Sort.Direction.ASC)
                            .on("_id", Sort.Direction.ASC)),
            new Declared("delivery_backlog", ascending("receiverKey").on("dueAt", Sort.Direction.ASC)),
            new Declared("delivery_backlog", ascending("receiverKey").on("job.since", Sort.Direction.ASC)),
            ttl("delivery_counts", "minute", Duration.ofHours(2)),
            new Declared("erased_numbers", ascending("storedAt")),
            new Declared("erasures", ascending("state")),
            ttl("incidents", "overAt", Duration.ofDays(1)),
            // A day longer than a receipt is awaited.
            ttl("line_deliveries", "at", Duration.ofDays(4)),
            ttl("line_parts", "at", Duration.ofDays(4)),
            new Declared("line_parts", ascending("parts.key")),
            // Twice the window, since MongoDB goes by its own clock.
            ttl("nonces", "signedAt", Retention.SIGNATURE_WINDOW.multipliedBy(2)),
            new Declared("people", ascending("name").unique()),
            new Declared("people", ascending("email").unique().sparse()),
            new Declared("people", ascending("identity").unique().sparse()),
            new Declared("people", ascending("link.hash").sparse()),
            new Declared("phone_offers", ascending("rank").on("_id", Sort.Direction.ASC)),
            ttl("phone_offers", "expiresAt", Duration.ZERO),
            // Two days longer than a phone's search reaches back.
            ttl("platform_sightings", "sentAt", Duration.ofDays(9)),
            new Declared("recent_sends", ascending("digests")),
            ttl("recent_sends", "expiresAt", Duration.ZERO),
            new Declared("replies", ascending("at")),
            new Declared("replies", ascending("position")),
            new Declared("replies", ascending("from").on("position", Sort.Direction.ASC)),
            new Declared("replies", ascending("sender").on("position", Sort.Direction.ASC)),
            new Declared("replies", ascending("intent").on("position", Sort.Direction.ASC)),
            new Declared("replies", ascending("channel").on("position", Sort.Direction.ASC)),
            ttl("reservations", "stamp.acceptedAt", Retention.IDEMPOTENCY_KEYS),
            ttl("selections", "madeAt", Duration.ofHours(1)),
            new Declared("selections", ascending("requests")),
            ttl("sessions", "startedAt", Retention.SESSIONS),
            ttl("unregistered_templates", "lastUsedAt", Duration.ofDays(7)),
            new Declared("usage_days", ascending("months")),
            new Declared("usage_slices", ascending("open").on("_id", Sort.Direction.ASC)),
            ttl("verification_addresses", "endsAt", Duration.ZERO),
            ttl("verification_codes", "expiresAt", Duration.ofDays(1)),
            new Declared("verification_codes", ascending("numberHash")),
            new Declared("verification_codes", ascending("sender").on("judgedFrom", Sort.Direction.ASC)),
            new Declared("verification_codes", ascending("lookAt").sparse()),
            new Declared("verification_codes", ascending("deferredUntil").sparse()),
            ttl("verification_days", "startsAt", Duration.ofDays(400)),
            ttl("verification_senders", "activeAt", Duration.ofDays(30)),
            ttl("verifications", "expiresAt", Duration.ofHours(1)),
            new Declared("verifications", ascending("numberHash")),
            ttl("verified_numbers", "approvedAt", Duration.ofDays(400)),
            ttl("waiting_pushes", "dueAt", Duration.ofDays(4)),
            // Longer than any message can wait.
            ttl("withdrawals", "at", Duration.ofDays(400)));

    CollectionIndexes(MongoOperations mongo) {
        ALL.forEach(one ->
                Retry.runUntilAvailable(() -> mongo.indexOps(one.collection()).createIndex(one.index())));
    }

    /** Has MongoDB delete each document once the time in {@code field} is {@code after} ago. */
    private static Declared ttl(String collection, String field, Duration after) {
        return new Declared(collection, ascending(field).expire(after));
    }

    private static Index ascending(String field) {
        return new Index(field, Sort.Direction.ASC);
    }
}
