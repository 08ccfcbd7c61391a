package org.smsrelay.common.teams;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.smsrelay.common.store.CachedCollection;
import org.smsrelay.common.store.Caches;
import org.smsrelay.common.store.Mongo;
import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.stereotype.Component;

/**
 * The collection {@code sender_teams}. The name of a key or a person joins one team for good, so whatever names its
 * sender belongs to that team: a message, a batch, a parked request or a cost.
 */
@Component
public final class SenderTeams {
    private final MongoOperations mongo;
    private final CachedCollection<Membership> cache;
    private volatile Map<String, String> teams = Map.of();

    @Document("sender_teams")
    public record Membership(@Id String sender, String team) {}

    SenderTeams(MongoOperations mongo, Caches caches) {
        this.mongo = mongo;
        this.cache = caches.of(Membership.class);
    }

    /** From memory, so about a second old. */
    public Optional<String> teamOf(String sender) {
        return Optional.ofNullable(index(cache.all()).get(sender));
    }

    public Optional<String> freshTeamOf(String sender) {
        return Optional.ofNullable(index(cache.fresh()).get(sender));
    }

    /** Whether no team has ever had a member. */
    public boolean isEmpty() {
        return cache.all().isEmpty();
    }

    public void refresh() {
        cache.fresh();
    }

    /** Every name that the team has ever had. */
    public List<String> sendersOf(String team) {
        return cache.all().stream()
                .filter(one -> one.team().equals(team))
                .map(Membership::sender)
                .toList();
    }

    /** False if the name belongs to another team. */
    public boolean join(String sender, String team) {
        Mongo.insertOnce(mongo, new Membership(sender, team));
        cache.changed();
        return teamOf(sender).filter(team::equals).isPresent();
    }

    /** No entry is ever changed or removed, so the size tells whether the map is up to date. */
    private Map<String, String> index(List<Membership> stored) {
        Map<String, String> known = teams;
        if (known.size() < stored.size()) {
            known = stored.stream().collect(Collectors.toMap(Membership::sender, Membership::team));
            teams = known;
        }
        return known;
    }
}
