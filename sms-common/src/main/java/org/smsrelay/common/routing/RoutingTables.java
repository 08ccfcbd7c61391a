package org.smsrelay.common.routing;

import static org.springframework.data.mongodb.core.query.Criteria.where;
import static org.springframework.data.mongodb.core.query.Query.query;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.smsrelay.common.channels.Circuit;
import org.smsrelay.common.index.Due;
import org.smsrelay.common.message.Message;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.smsrelay.common.teams.SenderTeams;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.stereotype.Component;

/** The collection {@code routes}, whose one document is the whole table. Every service sees a change within about a second. */
@Component
public final class RoutingTables implements Due.RouteKeys {
    private static final Stored NONE = Stored.of(RoutingTable.EMPTY);

    private final MongoOperations mongo;
    private final CachedCollection<Stored> cache;
    private final SenderTeams senders;

    @Document("routes")
    public record Stored(@Id String id, String version, RoutingTable table) {
        static Stored of(RoutingTable table) {
            return new Stored("routes", table.version(), table);
        }
    }

    RoutingTables(MongoOperations mongo, Caches caches, SenderTeams senders) {
        this.senders = senders;
        this.mongo = mongo;
        this.cache = caches.of(Stored.class);
    }

    public RoutingTable current() {
        return among(cache.all()).table();
    }

    public Optional<RoutingRule> routeOf(Message message) {
        return current().routeOf(message, teamOf(message));
    }

    /** As stored now, and not a second ago. */
    public RoutingTable fresh() {
        return among(cache.fresh()).table();
    }

    /** False if the stored table is no longer {@code before}. */
    public boolean replace(RoutingTable before, RoutingTable after) {
        Mongo.insertOnce(mongo, NONE);
        boolean replaced =
                mongo.replace(query(where("id").is(NONE.id()).and("version").is(before.version())), Stored.of(after))
                                .getMatchedCount()
                        > 0;
        cache.changed();
        return replaced;
    }

    /** The same for messages that no route and no breaker tells apart. It changes with the table. */
    @Override
    public Object of(Message message) {
        Stored stored = among(cache.all());
        return List.of(
                stored.version(),
                stored.table().indexOf(message, teamOf(message)).orElse(-1),
                Circuit.of(message, ""));
    }

    private @Nullable String teamOf(Message message) {
        return senders.teamOf(message.origin().sender()).orElse(null);
    }

    private static Stored among(List<Stored> stored) {
        return stored.isEmpty() ? NONE : stored.getFirst();
    }
}
