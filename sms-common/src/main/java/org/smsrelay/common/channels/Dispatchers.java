package org.smsrelay.common.channels;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.broker.Consumers;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.query.Update;
import org.springframework.stereotype.Component;

/** The dispatchers that are running, and the platforms that they are set up for. */
@Component
public final class Dispatchers {
    public static final Duration BEAT = Duration.ofSeconds(1);
    private static final Duration GONE_AFTER = BEAT.multipliedBy(10);

    private final MongoOperations mongo;
    private final CachedCollection<Presence> cache;
    private final Clock clock;

    /**
     * One dispatcher process.
     *
     * @param platforms in the order in which it tries them
     * @param types the type of each platform, and of each name that would have one by default
     * @param pushing the platforms that can push receipts over HTTP
     * @param indexLagMillis how far its changes are from being in the lists
     * @param backlogs the jobs that it has taken from the broker and not finished
     */
    @Document("dispatchers")
    public record Presence(
            @Id String id,
            Instant at,
            List<String> platforms,
            Map<String, PlatformType> types,
            List<String> pushing,
            @Nullable Long indexLagMillis,
            List<Consumers.Backlog> backlogs) {
        /** Version 0.1.0 stored none of the last four. */
        public Presence {
            types = requireNonNullElse(types, Map.of());
            pushing = requireNonNullElse(pushing, List.of());
            backlogs = requireNonNullElse(backlogs, List.of());
        }
    }

    Dispatchers(MongoOperations mongo, Caches caches, Clock clock) {
        this.mongo = mongo;
        this.cache = caches.polled(Presence.class);
        this.clock = clock;
    }

    /** What a dispatcher is set up for. Its parts are those of {@link Presence}. */
    public record Setup(List<String> platforms, Map<String, PlatformType> types, List<String> pushing) {}

    public void announce(String id, Setup setup, Duration indexLag, List<Consumers.Backlog> backlogs) {
        cache.put(new Presence(
                id, clock.instant(), setup.platforms(), setup.types(), setup.pushing(), indexLag.toMillis(), backlogs));
    }

    /** How far the lists are behind the log. */
    public Duration indexLag() {
        return Duration.ofMillis(running().stream()
                .mapToLong(one -> requireNonNullElse(one.indexLagMillis(), 0L))
                .max()
                .orElse(0));
    }

    public List<Consumers.Backlog> backlogs() {
        return running().stream().flatMap(one -> one.backlogs().stream()).toList();
    }

    /** Its row stays, dated back, for the names of its platforms. */
    public void leave(String id) {
        mongo.updateFirst(
                query(where("id").is(id)), Update.update("at", clock.instant().minus(GONE_AFTER)), Presence.class);
    }

    /** For a dispatcher that is about to announce itself. */
    public void forgetLongGone() {
        Mongo.atStart(() ->
                mongo.remove(query(where("at").lt(clock.instant().minus(Duration.ofHours(1)))), Presence.class));
    }

    public List<Presence> running() {
        Instant since = clock.instant().minus(GONE_AFTER);
        return cache.all().stream()
                .filter(presence -> presence.at().isAfter(since))
                .toList();
    }

    /** As the dispatcher that was heard from last has them, so that they stay known while it restarts. */
    public List<String> platforms() {
        return latest().map(Presence::platforms).orElse(List.of());
    }

    /** By the platform's name. Empty until a dispatcher has started. */
    public Map<String, PlatformType> types() {
        return latest().map(Presence::types).orElse(Map.of());
    }

    public boolean takesPushes(String platform) {
        return latest().filter(presence -> presence.pushing().contains(platform))
                .isPresent();
    }

    /** The platforms that take any text, in their order. */
    public List<String> textPlatforms() {
        return platforms().stream()
                .filter(name -> typeOf(name).form() == TemplateForm.TEXT)
                .toList();
    }

    /** A name that no dispatcher knows is taken for a plug-in's. */
    public PlatformType typeOf(String platform) {
        return requireNonNullElseGet(
                types().get(platform), () -> PlatformType.ofPlugin(platform, TemplateForm.NUMBERED));
    }

    /** Reads what a dispatcher that has only just started says. */
    public void refresh() {
        cache.fresh();
    }

    private Optional<Presence> latest() {
        return cache.all().stream().max(Comparator.comparing(Presence::at));
    }
}
