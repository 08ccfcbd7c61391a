package org.smsrelay.common.channels;

import com.mongodb.client.MongoDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.smsrelay.common.store.Mirror;
import org.smsrelay.common.store.Mongo;
import org.springframework.stereotype.Component;

/** The dispatchers that are running, and the platforms that they are set up for. */
@Component
public final class Dispatchers {
    public static final Duration BEAT = Duration.ofSeconds(2);
    private static final Duration GONE_AFTER = BEAT.multipliedBy(5);

    private final Mirror<Presence> mirror;
    private final Clock clock;

    /** One dispatcher process; its platforms are in the order in which it tries them. */
    public record Presence(@BsonId String id, Instant at, List<String> platforms) {}

    Dispatchers(MongoDatabase database, Clock clock) {
        this.mirror = new Mirror<>(database, "dispatchers", Presence.class);
        this.clock = clock;
        Mongo.expire(mirror.collection(), "at", Duration.ofDays(30));
    }

    public void announce(String id, List<String> platforms) {
        mirror.put(id, new Presence(id, clock.instant(), platforms));
    }

    public List<Presence> running() {
        Instant since = clock.instant().minus(GONE_AFTER);
        return mirror.all().stream()
                .filter(presence -> presence.at().isAfter(since))
                .toList();
    }

    /** As the dispatcher that was heard from last has them, so that they stay known while it restarts. */
    public List<String> platforms() {
        return mirror.all().stream()
                .max(Comparator.comparing(Presence::at))
                .map(Presence::platforms)
                .orElse(List.of());
    }
}
