package org.smsrelay.common.webhooks;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.broker.Receiver;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.stereotype.Component;

/** The receivers of every event of some types, or of one team's. */
@Component
public final class Webhooks {
    public static final List<EventType> DEFAULT_EVENTS = List.of(EventType.STATUS);

    private final CachedCollection<Webhook> cache;

    /** The names are stored. */
    public enum EventType {
        STATUS,
        REPLY
    }

    @Document("webhooks")
    public record Webhook(
            @Id String id,
            String url,
            Instant createdAt,
            @Nullable String team,
            List<EventType> events) {

        /** Version 0.1.0 stored no {@code events}. */
        public Webhook {
            events = requireNonNullElse(events, DEFAULT_EVENTS);
        }

        /** @param owner the team of the event's sender */
        public boolean wants(EventType type, @Nullable String owner) {
            return events.contains(type) && (team == null || team.equals(owner));
        }

        public Receiver receiver() {
            return new Receiver(id, url, false);
        }
    }

    Webhooks(Caches caches) {
        this.cache = caches.of(Webhook.class);
    }

    /** Read now, so that a webhook misses nothing from the moment it is added. Callers that come together share a read. */
    public List<Webhook> all() {
        return cache.fresh();
    }

    public boolean exists(String id) {
        return cache.find(webhook -> webhook.id().equals(id)).isPresent();
    }

    public void add(Webhook webhook) {
        cache.put(webhook);
    }

    public void delete(String id) {
        cache.delete(id);
    }
}
